// The frames are in the order of all combinations of stops, with the last slider changing fastest.
function showFrame(slider) {
  let index = 0;
  for (const input of slider.querySelectorAll("input")) {
    const stops = JSON.parse(input.dataset.stops);
    input.setAttribute("aria-valuetext", stops[input.value]);
    input.nextElementSibling.textContent = stops[input.value];
    index = index * stops.length + input.valueAsNumber;
  }
  slider.querySelectorAll(".frame").forEach((frame, place) => (frame.hidden = place !== index));
}

// Only a reader who reaches for a slider pays for its frames.
function fetchFrames(slider) {
  for (const picture of slider.querySelectorAll("img")) picture.loading = "eager";
}

// What scrolls sideways must be within reach of the keyboard.
const scrolling = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

// Sphinx puts a title first only if it has the very letters that were typed, apostrophe and all.
function favourTitles([, title, anchor, , score]) {
  const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const asked = words(new URLSearchParams(location.search).get("q") ?? "");
  const isLesson = !anchor && asked.every((word) => words(title).includes(word));
  return isLesson ? score + 100 : score;
}

document.addEventListener("DOMContentLoaded", () => {
  for (const slider of document.querySelectorAll(".slider")) {
    slider.addEventListener("input", () => showFrame(slider));
    slider.addEventListener("focusin", () => fetchFrames(slider));
    slider.addEventListener("pointerdown", () => fetchFrames(slider));
  }
  const wide = "article :is(pre, .formula, .table-wrapper, .text_html)";
  document.querySelectorAll(wide).forEach((each) => scrolling.observe(each));
  if (window.Scorer) Scorer.score = favourTitles;
});
