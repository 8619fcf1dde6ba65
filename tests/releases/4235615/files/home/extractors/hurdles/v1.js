function extract(raw) {
  return { frames_to_rock: (raw.draws[1]?.x ?? 60) / 2 };
}
