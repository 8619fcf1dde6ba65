function extract(raw, memory) {
  memory.ticks = (memory.ticks ?? 0) + 1;
  return { frames_to_rock: (raw.draws[1]?.x ?? 60) / 2, ticks: memory.ticks };
}
