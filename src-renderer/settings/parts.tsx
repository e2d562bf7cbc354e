import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function Section({
  title,
  about,
  children,
}: {
  title: string;
  about?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="setting-section">
      <h3>{title}</h3>
      {about && <p>{about}</p>}
      {children}
    </section>
  );
}

export function Row({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="setting-row">
      <div className="grow">
        <div className="setting-title">{title}</div>
        {detail && <div className="setting-detail">{detail}</div>}
      </div>
      {children}
    </div>
  );
}

export function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="notice warning" role="alert">
      <TriangleAlert />
      <span className="grow">{children}</span>
    </div>
  );
}
