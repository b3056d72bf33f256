// Completes names in the search bar. Everything else works without a script.
for (const input of document.querySelectorAll("[data-completes]")) {
  const list = document.createElement("ul");
  Object.assign(list, { id: `${input.name}-names`, hidden: true, role: "listbox" });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  let asking, chosen;

  const highlight = (place) => {
    chosen = list.children[place];
    for (const option of list.children) option.ariaSelected = String(option === chosen);
    input.setAttribute("aria-activedescendant", chosen?.id ?? "");
  };

  const show = (entities) => {
    list.replaceChildren(...entities.map(option));
    list.hidden = !entities.length;
    input.ariaExpanded = String(!list.hidden);
    highlight(-1);
  };

  const close = () => {
    asking?.abort();
    show([]);
  };

  const take = (term) => {
    input.value = term;
    close();
    if (input.name === "q") input.form.requestSubmit();
  };

  const option = (entity, place) => {
    const item = document.createElement("li");
    const facts = document.createElement("small");
    Object.assign(item, { id: `${list.id}-${place}`, role: "option", textContent: entity.name });
    const count = entity.documents && `${entity.documents.toLocaleString("en")} doc.`;
    const wording = entity.wording !== entity.name && entity.wording;
    facts.textContent = [wording, entity.type, count].filter(Boolean).join(" · ");
    item.append(facts);
    item.dataset.term = entity.term;
    // So that the input keeps the focus, and the list stays for the click.
    item.addEventListener("mousedown", (event) => event.preventDefault());
    item.addEventListener("click", (event) => {
      event.preventDefault();
      take(entity.term);
    });
    return item;
  };

  input.addEventListener("input", async () => {
    asking?.abort();
    if (input.value.trim().length < 2) return show([]);
    asking = new AbortController();
    const address = `/api/complete?${new URLSearchParams({ q: input.value })}`;
    try {
      const answer = await fetch(address, { signal: asking.signal });
      show((await answer.json()).entities ?? []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  });

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const options = [...list.children];
    if (!options.length) return;
    if (step) {
      const place = chosen ? options.indexOf(chosen) + step : Math.min(step, 0);
      highlight((place + options.length) % options.length);
    } else if (event.key === "Enter" && chosen) take(chosen.dataset.term);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
}

// Empty fields stay out of the URL.
for (const form of document.querySelectorAll(".bar form")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}
