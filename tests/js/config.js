// What the server would tell an issue's page. See storyboards/board/pages.py.

export const config = {
  user: "editor",
  series: "series",
  issue: "issue",
  feed: "/api/v1/issues/issue/changes/",
  kinds: {
    series: { path: "series", holder: null, part: null, slots: {}, lock: null },
    issue: { path: "issues", holder: null, part: null, slots: {}, lock: null },
    character: { path: "characters", holder: null, part: null, slots: {}, lock: null },
    scene: {
      path: "scenes",
      holder: null,
      part: "shot",
      slots: { still: "Still" },
      lock: "storyboard_locked",
    },
    shot: {
      path: "shots",
      holder: "scene",
      part: null,
      slots: { start_frame: "Frame" },
      lock: "storyboard_locked",
    },
    page: { path: "pages", holder: null, part: "panel", slots: { proof: "Proof" }, lock: "comic_locked" },
    panel: { path: "panels", holder: "page", part: null, slots: { still: "Picture" }, lock: "comic_locked" },
  },
};
