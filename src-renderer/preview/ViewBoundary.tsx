import { FileQuestion } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../shared/api.ts';
import { EmptyState } from '../ui/EmptyState.tsx';

export function CannotShow({ reason }: { reason: string }): ReactNode {
  return (
    <EmptyState icon={FileQuestion} title="This note cannot be shown">
      {reason}
    </EmptyState>
  );
}

/** A note that cannot be drawn costs its own preview. Without this, React would empty the whole window. */
export class ViewBoundary extends Component<{ children: ReactNode }, { reason: string | null }> {
  override state = { reason: null as string | null };

  static getDerivedStateFromError(error: unknown): { reason: string } {
    return { reason: messageOf(error) };
  }

  override render(): ReactNode {
    return this.state.reason === null ? this.props.children : <CannotShow reason={this.state.reason} />;
  }
}
