export { Knobs, ShiftConfig } from './schemas';
export { scoreShift, shift } from './shift';
export { QUESTIONS } from './worlds';
