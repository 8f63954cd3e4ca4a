// Line icons on a grid of 20.

const PATHS = {
  add: "M10 4v12M4 10h12",
  back: "M5 4v12M15 4.5v11L7.5 10z",
  close: "M5 5l10 10M15 5L5 15",
  comment: "M3.5 4.5h13v9H9.5L6 16.5v-3H3.5z",
  down: "M6 8l4 4 4-4",
  export: "M10 3v10M6 9.5l4 4 4-4M4 16.5h12",
  filter: "M3.5 5.5h13M6 10h8M8.5 14.5h3",
  forward: "M15 4v12M5 4.5v11l7.5-5.5z",
  grip: "M7.5 5h.01M12.5 5h.01M7.5 10h.01M12.5 10h.01M7.5 15h.01M12.5 15h.01",
  import: "M10 13.5v-10M6 7l4-4 4 4M4 16.5h12",
  lock: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 016 0V9",
  minus: "M4 10h12",
  more: "M4.5 10h.01M10 10h.01M15.5 10h.01",
  muted: "M3.5 8v4h3l4 3.5v-11L6.5 8zM13.5 8l4 4M17.5 8l-4 4",
  pause: "M7 4.5v11M13 4.5v11",
  pen: "M4 16l.8-3.6 9-9 2.8 2.8-9 9zM12 5.2L14.8 8",
  play: "M6.5 4v12l9.5-6z",
  redo: "M12.5 4L16 7.5 12.5 11M16 7.5H8A4.2 4.2 0 008 16h4",
  render: "M8.5 4l1.6 4.9L15 10.5l-4.9 1.6L8.5 17l-1.6-4.9L2 10.5l4.9-1.6zM15.5 2.5v4M13.5 4.5h4",
  retry: "M16 10a6 6 0 11-2-4.5M14.5 2.5V6H11",
  speak: "M3.5 8v4h3l4 3.5v-11L6.5 8zM13.5 7.5a3.5 3.5 0 010 5M15.5 5a7 7 0 010 10",
  span: "M3 5v10M17 5v10M6 10h8M8 7.5L5.5 10 8 12.5M12 7.5l2.5 2.5-2.5 2.5",
  stop: "M5.5 5.5h9v9h-9z",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  undo: "M7.5 4L4 7.5 7.5 11M4 7.5h8a4.2 4.2 0 010 8.5H8",
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
