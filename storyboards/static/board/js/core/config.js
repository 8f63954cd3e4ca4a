// What the server tells a page about itself. See storyboards/board/pages.py.

export const config = JSON.parse(document.getElementById("config").textContent);
