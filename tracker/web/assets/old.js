// Sends a browser that is too old for the page to the plain view. Any browser can parse this file.
(function () {
  function goPlain() {
    location.replace("plain");
  }

  if (!window.WebSocket || !window.CSS || !CSS.supports || !CSS.supports("display", "grid")) goPlain();

  // One of our scripts could not start. A browser's own add-ons may fail too, and do not count.
  window.onerror = function (message, source) {
    var isOurs = String(source).indexOf(location.pathname) >= 0 && /\.js$/.test(source);
    if (isOurs && document.readyState !== "complete") goPlain();
  };
})();
