// What the server would tell an issue's page. See storyboards/board/pages.py.

export const config = {
  user: "editor",
  series: "series",
  issue: "issue",
  feed: "/api/v1/issues/issue/changes/",
};
