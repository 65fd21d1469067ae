/** Units of the sandbox's work that take about as long as the host takes to expand one state. */
export const WORK_A_STATE = 50;
export const WORK_AN_EPISODE = 2_000_000;
/** For loading the program, and for whatever it works out once. */
export const WORK_TO_START = 20_000_000;
export const MOST_STATES = 4000;
export const MOST_BELIEFS = 64;
