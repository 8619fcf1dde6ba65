await fetch("late.js");
await new Promise((resolve) => setTimeout(resolve, 50));
export const value = "imported";
