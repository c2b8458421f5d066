// The tasks that other threads may be asked to do.
export { classifyTask } from './classify.ts'
export { fitFaults } from './interpretation/seeds.ts'
