"use strict";

const PNG_WIDTH = 1320;

async function asPng(svgText) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = PNG_WIDTH;
  canvas.height = Math.round((PNG_WIDTH * image.height) / image.width);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

async function save(figure, format) {
  const svgText = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const file =
    format === "png" ? await asPng(svgText) : new Blob([svgText], { type: "image/svg+xml" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${figure.dataset.file}.${format}`;
  link.click();
}

function openStep(hash) {
  const step = document.getElementById(hash.slice(1));
  for (let each = step; each; each = each.parentElement.closest("details")) each.open = true;
  step?.scrollIntoView();
}

document.documentElement.classList.add("has-script");
for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => save(button.closest("figure"), button.dataset.save));
}
for (const link of document.querySelectorAll('a[href^="#step-"]')) {
  link.addEventListener("click", () => openStep(link.hash));
}
openStep(location.hash);
