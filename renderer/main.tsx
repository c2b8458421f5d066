import '@fontsource-variable/inter'
import './ui/tokens.css'
import './ui/controls.css'
import './ui/surfaces.css'
import './forms/forms.css'
import './window/window.css'
import './window/inspector.css'
import './window/overlays.css'
import './window/start.css'
import { QueryClientProvider } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { I18nProvider } from 'react-aria-components'
import { createRoot } from 'react-dom/client'
import { catchUp, commandQuery, queries } from './client/commands.ts'
import { session } from './host/transport.ts'
import type { Feature } from './slots.ts'
import { installFeatures } from './state/features.ts'
import { loadViewState } from './state/view-state.ts'
import { Overlays } from './window/Overlays.tsx'
import { StartScreen } from './window/StartScreen.tsx'
import { Workbench } from './window/Workbench.tsx'

async function firstScreen(): Promise<ReactNode> {
  // The map's code loads while the user chooses a project, or while the project is read.
  void import('./map/MapView.tsx')
  if (!session.project) return <StartScreen />
  void queries.prefetchQuery(commandQuery('layers', {}))
  try {
    await Promise.all([loadViewState(), queries.fetchQuery(commandQuery('overview', {}))])
  } catch (error) {
    return <StartScreen problem={(error as Error).message} />
  }
  addEventListener('focus', () => void catchUp())
  document.title = `${session.project.name} – Lithoscope`
  return <Workbench name={session.project.name} />
}

installFeatures(Object.values(import.meta.glob<Feature>('./*/feature.{ts,tsx}', { eager: true, import: 'default' })))

void firstScreen().then((screen) =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    // Numbers are typed as the tables and exports write them, whatever the system's language.
    <I18nProvider locale="en-GB">
      <QueryClientProvider client={queries}>
        {screen}
        <Overlays />
      </QueryClientProvider>
    </I18nProvider>,
  ),
)
