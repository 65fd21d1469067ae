export { Knobs, ShiftConfig, ShiftStrategy } from './schemas';
export { scoreShift, shift } from './shift';
export { QUESTIONS } from './worlds';
