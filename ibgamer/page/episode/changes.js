const sameBytes = (one, other) => one?.length === other?.length && !one?.some((byte, index) => byte !== other[index]);

/** Notices whether an episode's raw input or score ever differs from its first. After that it compares nothing. */
export function makeChangeLog() {
  let first = null;
  let changed = false;
  let scored = false;
  return {
    add({ raw: { json, bytes }, score }) {
      first ??= { json, bytes: bytes?.slice(), score };
      scored ||= score !== first.score;
      changed ||= scored || json !== first.json || !sameBytes(bytes, first.bytes);
    },
    sameScore: (lastScore) => !scored && lastScore === first?.score,
    none: (lastScore) => !changed && lastScore === first?.score,
  };
}
