// scripts/web writes these.
export const GAME_FILE: string;
export const GAME_BYTES: number;
