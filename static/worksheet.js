// The Print button of a lesson's worksheet and answer key.
document.getElementById("print")?.addEventListener("click", () => print());
