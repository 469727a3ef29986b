// Show the frame that belongs to the controls' positions. Frames are in odometer order.
async function play(name, packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(unzipped).json();

  for (const explorer of document.querySelectorAll(`[data-explorer="${name}"]`)) {
    const controls = [...explorer.querySelectorAll("[data-readings]")];
    const show = () => {
      let index = 0;
      for (const control of controls) {
        const readings = JSON.parse(control.dataset.readings);
        index = index * readings.length + Number(control.value);
        if (control.type === "range") {
          control.nextElementSibling.textContent = readings[control.value];
          control.setAttribute("aria-valuetext", readings[control.value]);
        }
      }
      explorer.querySelector(".moving").innerHTML = frames[index][0];
      explorer.querySelector(".caption").textContent = frames[index][1];
    };
    explorer.addEventListener("input", show);
    controls.forEach((control) => (control.disabled = false));
    show();
  }
}
