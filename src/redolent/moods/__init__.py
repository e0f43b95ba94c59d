"""Scoring lines against mood markers, by either of two methods, and recommending by mood."""
