// What the app needs of the browser beyond Shiny's own controls.
"use strict";

// A group of the browser's own sliders is one input, so that the keyboard works on each.
const sliders = Object.assign(new Shiny.InputBinding(), {
  find: (scope) => $(scope).find(".sliders"),
  getValue(group) {
    const all = [...group.querySelectorAll("input")];
    return { nodes: all.map((one) => one.name), percents: all.map((one) => one.valueAsNumber) };
  },
  subscribe(group, send) {
    $(group).on("input.sliders", (event) => {
      event.target.nextElementSibling.value = `${event.target.value}%`;
      send(true);
    });
  },
  unsubscribe: (group) => $(group).off(".sliders"),
  getRatePolicy: () => ({ policy: "throttle", delay: 400 }),
});
Shiny.inputBindings.register(sliders, "mabossgpu.sliders");

// selectize.js leaves a list's label on the hidden original.
function labelPicker() {
  const original = this.$input[0].id;
  this.$control_input.attr("id", `${original}-typed`);
  document.getElementById(`${original}-label`).htmlFor = `${original}-typed`;
}

// The buttons in a table.
$(document).on("click", "button[data-input]", ({ currentTarget: { dataset } }) => {
  Shiny.setInputValue(dataset.input, dataset.value, { priority: "event" });
});

// Drawing a table anew would take the keyboard's focus out of it.
$(document).on("shiny:value", ({ target }) => {
  const { id } = document.activeElement;
  if (id && target.contains(document.activeElement)) {
    setTimeout(() => document.getElementById(id)?.focus({ preventScroll: true }), 50);
  }
});

Shiny.addCustomMessageHandler("download", ({ name, content }) => {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});

Shiny.addCustomMessageHandler("reveal", (id) => {
  // Only once the outputs that came with this message have made room.
  setTimeout(() => document.getElementById(id).scrollIntoView({ block: "nearest" }), 150);
});
