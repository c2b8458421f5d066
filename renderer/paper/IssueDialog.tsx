import './paper.css'
import { Trash2 } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { run, useCall, useCommand } from '../client/commands.ts'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { Cancelled } from '../host/transport.ts'
import { closeDialog } from '../state/dialog.ts'
import { Button, Dialog, Failure, IconButton, Notice, TableHead } from '../ui/index.ts'
import { BlockView } from './ReportView.tsx'

export default function IssueDialog(): ReactNode {
  const { data, refetch } = useCommand('outputs', {})
  useEffect(() => void refetch(), [refetch])
  const outputs = data?.outputs
  const [marks, setMarks] = useState<Partial<InputOf<'issue'>>>({})
  const issuing = useCall('issue', { title: 'Issue' })
  const footer = (
    <>
      <Button onPress={closeDialog}>Close</Button>
      <Button variant="primary" type="submit" isPending={issuing.isPending} isDisabled={!outputs?.length}>
        Issue
      </Button>
    </>
  )
  return (
    <Dialog
      title="Issue drawings and exports"
      size="large"
      description="Brings the model up to date, writes every file again, and lists what has moved since the last issue."
      footer={footer}
      onSubmit={() => issuing.mutate({ ...marks, folder: 'issue' })}
    >
      <Failure error={issuing.error instanceof Cancelled ? null : issuing.error} />
      {outputs?.length === 0 ? (
        <Notice>Nothing is saved yet. Tick “Keep for the next issue” as you print or export.</Notice>
      ) : (
        <table className="table">
          <TableHead titles={['File', 'Title', 'Number', 'Revision', 'Status', 'Remove']} />
          <tbody>
            {outputs?.map(({ file, input }) => (
              <tr key={file}>
                <td>{file}</td>
                {['title', 'number', 'revision', 'status'].map((name) => (
                  <td key={name}>{input[name] as string | undefined}</td>
                ))}
                <td>
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${file}`}
                    onPress={() => void run('remove-output', { file })}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div className="row">
        <CommandFields
          name="issue"
          only={['revision', 'status']}
          error={issuing.error}
          values={marks}
          onChange={setMarks}
        />
      </div>
      {issuing.data?.moved.map((block, at) => (
        <BlockView key={at} block={block} />
      ))}
    </Dialog>
  )
}
