/* A screenshot opens at its full size, over the page. A press or Escape closes it. */
for (const button of document.querySelectorAll(".screenshot")) {
  button.addEventListener("click", () => {
    const dialog = document.createElement("dialog");
    dialog.append(button.querySelector("img").cloneNode());
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}
