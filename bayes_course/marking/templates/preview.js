"use strict";

// A comment much as the feedback will draw it. A formula is only set apart, since drawing one takes
// the engine. The pattern of what Markdown must not touch is that of pages/pieces.py.

const markup = JSON.parse(document.getElementById("data").textContent).markup;
const PIECE = new RegExp(markup.piece, "gm");
const TAG = new RegExp(`&lt;(/?(?:${markup.tags})\\s*/?)>`, "gi");

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function drawnPiece(piece) {
  if (piece[1]) return `<pre>${escaped(piece[0].replace(/^ *(`{3,}|~{3,}).*\n?/gm, ""))}</pre>`;
  if (piece[2]) return `<code>${escaped(piece[0].slice(piece[2].length, -piece[2].length))}</code>`;
  if (piece[3]) return piece[3].replace(/^\\+/, "");
  if (piece[4]) return markup.noPicture;
  const block = piece[5] || piece[6] || piece[7];
  const formula = `<var class="tex">${escaped((block || piece[9] || piece[10]).trim())}</var>`;
  return block ? `<span class="formula">${formula}</span>` : formula;
}

function drawn(text) {
  const pieces = [];
  const takeOut = (...piece) => (piece.slice(1, 11).some(Boolean) ? `@@${pieces.push(piece) - 1}@@` : piece[0]);
  const putBack = (place, number) => (pieces[number] ? drawnPiece(pieces[number]) : place);
  return escaped(text.trim().replace(PIECE, takeOut))
    .replace(TAG, "<$1>")
    .replace(/^ *[-*+] +/gm, "• ")
    .replace(/\*\*(\S(?:.*?\S)?)\*\*/g, "<strong>$1</strong>")
    .replace(/\*(\S(?:.*?\S)?)\*/g, "<em>$1</em>")
    .replaceAll("\n", "<br>")
    .replace(/@@(\d+)@@/g, putBack);
}

// The lines of a comment. A formula, a block of code or a table is one, however many it spans.
function linesOf(text) {
  const joined = text.replace(PIECE, (piece) => piece.replaceAll("\n", "\0")).replace(/^(\|.*)\n(?=\|)/gm, "$1\0");
  return joined.split("\n").map((line) => line.replaceAll("\0", "\n"));
}
