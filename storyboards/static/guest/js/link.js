// All that the page knows and asks through its link. storyboards/guests/showing.py has the shapes.

import { get, patch, post, remove } from "../../board/js/core/api.js";
import { redraw } from "../../board/js/core/dom.js";

/**
 * @typedef {{ id: string, name: string, content_type: string, width: number, height: number }} Picture
 * @typedef {object} Item A scene, shot, page, panel or cover.
 * @property {string} id
 * @property {"scene" | "shot" | "page" | "panel" | "cover"} kind
 * @property {string} label
 * @property {string} title
 * @property {Record<string, any>} text
 * @property {Picture[]} pictures The first stands for it.
 * @property {Item[]} parts
 *
 * @typedef {{ series: string, title: string, name: string }} Cover
 * @typedef {{ created_at: string, frame_rate: number, aspect_ratio: string }} Format
 * @typedef {Cover & Format & Record<"scenes" | "pages" | "covers", Item[]> & { sounds: Sound[] }} Version
 *
 * @typedef {object} Visit
 * @property {string} guest
 * @property {boolean} may_approve
 * @property {string} expires_at
 * @property {Version} version
 * @property {(Comparison & { version: { name: string } }) | null} changes
 *
 * @typedef {object} Standing
 * @property {"none" | "approved" | "retake" | "outdated"} state
 * @property {string | null} by
 * @property {string | null} at
 * @property {boolean} approved_by_studio
 *
 * @typedef {Comment & { target: string, on_another_picture: boolean }} SharedComment
 */
/** @import { Comment } from "../../board/js/comments/thread.js" */
/** @import { Sound } from "../../board/js/playing/soundtrack.js" */
/** @import { Comparison } from "../../board/js/versions/comparison.js" */

export const API = String(document.body.dataset.api);
const SEND_SECONDS = 30;

/** @type {Standing} */
const UNREVIEWED = { state: "none", by: null, at: null, approved_by_studio: false };

export const urls = {
  thumbnail: (/** @type {string} */ take) => `${API}takes/${take}/thumbnail/`,
  picture: (/** @type {string} */ take) => `${API}takes/${take}/picture/`,
  video: (/** @type {string} */ take) => `${API}takes/${take}/video/`,
  /** The server makes a copy of a video for each request, so the player fetches each once and whole. @type {(take: string) => Promise<string>} */
  async clip(take) {
    if (!clips.has(take)) {
      const response = await fetch(urls.video(take));
      if (!response.ok) throw new Error(response.statusText);
      clips.set(take, URL.createObjectURL(await response.blob()));
    }
    return clips.get(take);
  },
};
const clips = new Map();

// The token stays in the address, so that the page can be bookmarked or passed on. No request carries that.
const token = () => location.hash.slice(1);

/** @type {() => Promise<{ needs_password: boolean, cover: Cover | null }>} */
export const knock = () => post(API, { token: token() }, SEND_SECONDS);
/** @param {{ name: string, password?: string }} answers */
export const enter = (answers) => post(`${API}pass/`, { ...answers, token: token() }, SEND_SECONDS);
export const leave = () => remove(`${API}pass/`);
/** @type {() => Promise<Visit>} */
export const fetchVisit = () => get(`${API}version/`);

/** @type {Map<string, SharedComment[]> | null} */
let comments = null;
/** @type {Record<string, Standing>} */
let verdicts = {};
/** Counts writes, so that an answer from before one is never shown after it. */
let writes = 0;

/** Null until they have been read. @param {Item} item */
export const commentsOn = ({ id }) => comments && (comments.get(id) ?? []);
/** @param {Picture | undefined} picture */
export const standingOf = (picture) => (picture && verdicts[picture.id]) || UNREVIEWED;

export async function refresh() {
  const asOf = writes;
  const answer = await get(`${API}feedback/`);
  if (asOf !== writes) return refresh();
  comments = new Map();
  for (const comment of answer.comments) store(comment);
  verdicts = answer.verdicts;
  await redraw();
}

/** @param {SharedComment} comment */
function store(comment) {
  const list = comments?.get(comment.target) ?? [];
  const at = list.findIndex(({ id }) => id === comment.id);
  list[at < 0 ? list.length : at] = comment;
  comments?.set(comment.target, list);
}

/** A refusal may mean that the link has closed, so the page hears of it. @param {Promise<any>} request */
async function write(request) {
  try {
    return await request;
  } catch (error) {
    dispatchEvent(new CustomEvent("refused", { detail: error }));
    throw error;
  } finally {
    writes += 1;
  }
}

/** @type {(item: Item, body: object, key: string) => Promise<void>} */
export async function addComment({ id }, body, key) {
  const headers = { "Idempotency-Key": key };
  store(await write(post(`${API}comments/`, { ...body, target: id }, SEND_SECONDS, headers)));
  await redraw();
  refresh().catch(() => {}); // A reply reopens its thread. If this fails, the next poll says so.
}

/** @type {(id: string, changes: object) => Promise<void>} */
export async function editComment(id, changes) {
  store(await write(patch(`${API}comments/${id}/`, changes)));
  await redraw();
}

/** @param {string} id */
export async function deleteComment(id) {
  await write(remove(`${API}comments/${id}/`));
  await refresh();
}

/** @type {(verdict: "approved" | "retake", pictures: Picture[]) => Promise<void>} */
export async function giveVerdict(verdict, pictures) {
  const body = { verdict, takes: pictures.map(({ id }) => id) };
  const answer = await write(post(`${API}verdicts/`, body, SEND_SECONDS));
  Object.assign(verdicts, answer);
  await redraw();
}
