// Keeps the plain view up to date. It never reloads the whole page, since a reload that failed would not try again.
(function () {
  var EVERY = 2000;
  var PATIENCE = 5000;
  var shown = "";

  function hear(status, page) {
    var trouble = "Out of touch with the GM. Trying again…";
    if (status === 404) trouble = "This address has gone. Ask the GM for the new one, or scan their code again.";
    document.getElementById("lost").innerHTML = status === 200 ? "" : trouble;
    if (status === 200 && page !== shown) {
      shown = page;
      var copy = document.implementation.createHTMLDocument("");
      copy.documentElement.innerHTML = page;
      document.getElementById("view").innerHTML = copy.getElementById("view").innerHTML;
    }
    setTimeout(ask, EVERY);
  }

  function ask() {
    var request = new XMLHttpRequest();
    request.open("GET", "plain");
    request.timeout = PATIENCE;
    request.onreadystatechange = function () {
      if (request.readyState === 4) hear(request.status, request.responseText);
    };
    request.send();
  }

  ask();
})();
