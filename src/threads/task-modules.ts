/** Where a thread finds a task, by the first half of its name. */
export const TASK_MODULES: Record<string, () => Promise<object>> = {
  svm: () => import('../learn/svm/tasks.ts'),
  forest: () => import('../learn/forest/tasks.ts'),
  faults: () => import('../faults/tasks.ts'),
  published: () => import('../faults/published/tasks.ts'),
  step: () => import('../faults/step/tasks.ts'),
  model: () => import('../model/tasks.ts'),
  analysis: () => import('../model/analysis/tasks.ts'),
}
