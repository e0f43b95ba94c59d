"""Calls to outside services. Nothing here runs unless the user asks for it."""
