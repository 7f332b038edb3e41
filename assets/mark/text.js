// Names and the parts text, as bot/rules/names.py, parts.py and body.py have them.

const COLUMNS = "ABCDEFGHIJ";
const SCENERY = "scenery";
const WORD = "[\\p{L}\\p{N}_]";
const NUMBER = "[0-9]{1,9}(?:\\.[0-9]{1,9})?";
const SPOT = new RegExp(`(^|[ :=(])(?:[a-zıİ][0-9]{1,9}|${NUMBER}%? ?[x×✕✖] ?${NUMBER}%?)(?!${WORD})`, "iu");
const KIND_WORDS = {
  head: "head|skull|face",
  torso: "torso|body|chest|abdomen|thorax|cephalothorax|belly|trunk",
  arm: "(?:fore)?(?:arm|claw)|hand|pincer|tentacle",
  leg: "(?:fore|hind|mid|back)?leg|(?:fore|hind)?(?:paw|foot|feet|limb)|thigh",
  wing: "(?:fore|hind)?wing",
  tail: "tail",
};
const KIND = `kind[ :=]+(?:${Object.keys(KIND_WORDS).join("|")}|other)`;
const POINTS = new RegExp(`(^|(?!${WORD}).)(?:hp[ :=]*[0-9]|${KIND}(?!${WORD}))|[0-9] ?(?:hp(?!${WORD})|%)`, "iu");
const SIGNS = [
  [/[‘’‚′`´ʼ]/g, "'"], [/[“”„″]/g, '"'], [/[‐‑‒–—―−⁃➖]/g, "-"], [/[×✕✖⨯]/g, "x"], [/[⁄∕÷➗]/g, "/"],
  [/[∗⋅]/g, "*"], [/[\u200c\u200d\ufe0e\ufe0f]/g, ""], [/➕/g, "+"], [/、/g, ","],
];

const oneLine = (text) => text.replace(/[\p{White_Space}\x1c-\x1f]+/gu, " ").trim();
const keyboardSigns = (text) => SIGNS.reduce((done, [signs, sign]) => done.replace(signs, sign), text);
const narrow = (text) => text.replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt() - 0xfee0));

function tidy(text) {
  const invisible = /(?![\p{White_Space}\x1c-\x1f\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;
  return oneLine(text.normalize("NFC").replace(invisible, ""));
}

function plain(text) {
  const isDigit = (char = "") => /\p{Nd}/u.test(char);
  const apart = [...tidy(text)].map((char, at, chars) =>
    /\p{No}/u.test(char) && (isDigit(chars[at - 1]) || isDigit(chars[at + 1])) ? ` ${char} ` : char);
  return oneLine(keyboardSigns(keyboardSigns(apart.join("")).normalize("NFKC")));
}

// There and back again is the nearest that a browser has to Python's casefold.
const key = (name) => plain(name).replace(/[^ı]/gu, (char) => char.toLowerCase().toUpperCase().toLowerCase());

function kindOf(name) {
  for (const word of (key(name).match(/\p{L}+/gu) ?? []).reverse()) {
    for (const [kind, words] of Object.entries(KIND_WORDS)) {
      if (new RegExp(`^(?:${words})s?$`).test(word)) return kind;
    }
  }
  return "other";
}

/** The name that the bot would make of this text, or else the fault that it would find. */
function readName(text, longest) {
  const name = tidy(tidy(text).replace(/^(?:[-–—•*] )+/, "").replace(/[ :=(\-–—]+$/, ""));
  if (!key(name)) return { fault: "Type the name first." };
  if ([...name].length > longest) return { fault: `Keep the name to ${longest} characters.` };
  if (POINTS.test(plain(name))) {
    return { fault: "A name cannot hold points or a kind. After copying, add them behind the spots, as in “head D2 hp 5”." };
  }
  const spot = SPOT.exec(narrow(`${name} 0.5x0`));
  if (/[,;，；、]/.test(name) || spot.index + spot[1].length < name.length) {
    return { fault: "A name cannot hold a comma or a grid cell. Try one like “head 2”." };
  }
  return { name };
}

function otherSide(name) {
  const opposites = { left: "right", right: "left", Left: "Right", Right: "Left", LEFT: "RIGHT", RIGHT: "LEFT" };
  return name.replace(/(?<!\p{L})(left|right)(?!\p{L})/giu, (side) => opposites[side] ?? side);
}

const inPercent = (spot) => spot.map((share) => Math.round(share * 10000) / 100);
const isCell = (spot) => inPercent(spot).every((percent) => percent % 10 === 5);

function writeSpot(spot) {
  const [across, down] = inPercent(spot);
  return isCell(spot) ? COLUMNS[(across - 5) / 10] + (down + 5) / 10 : `${across}x${down}`;
}

/** A tap as whole percent. One that would read as a cell of the grid, and so as rough, is moved a hair. */
function tappedSpot(shares) {
  const [across, down] = shares.map((share) => Math.min(Math.max(Math.round(share * 100), 0), 99));
  return [(isCell([across / 100, down / 100]) ? across + 0.1 : across) / 100, down / 100];
}

function writePart({ name, spots, hp, percent, kind }) {
  // Without its kind, a part that is really called scenery would be taken for scenery.
  const stated = kind ?? (key(name) === SCENERY ? "other" : null);
  const details = [hp && `hp ${hp}`, percent && `${percent}%`, stated && `kind ${stated}`];
  return [name, ...spots.map(writeSpot), ...details.filter(Boolean)].join(" ");
}

function writeText(parts, scenery) {
  const entries = parts.map(writePart);
  if (scenery.length) entries.push([SCENERY, ...scenery.map(writeSpot)].join(" "));
  return entries.join(", ");
}
