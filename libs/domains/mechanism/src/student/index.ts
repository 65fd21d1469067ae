export { STUDENT_VERSIONS, StudentKnobs } from './knobs';
export { StudentMemory } from './memory';
export { Student } from './student';
