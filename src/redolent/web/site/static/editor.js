const form = document.getElementById("plain");
if (window.Yasgui) {
  // These would ask other hosts for prefixes and terms.
  Yasgui.Yasqe.defaults.autocompleters = ["variables"];
  const editor = new Yasgui(document.getElementById("yasgui"), {
    requestConfig: { endpoint: form.action },
    persistenceId: null,
    populateFromUrl: false,
  });
  editor.getTab().setQuery(form.elements.query.value);
  form.hidden = true;
}
