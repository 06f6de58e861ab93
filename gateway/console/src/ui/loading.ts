import { useEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  data?: T;
  error?: string;
  busy: boolean;
  reload(): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Loads again when the key changes. The old data stays meanwhile, so that the page keeps still. */
export function useLoad<T>(load: () => Promise<T>, key: unknown = null): Loaded<T> {
  const [round, setRound] = useState(0);
  const request = JSON.stringify([key, round]);
  const [result, setResult] = useState<{ request?: string; data?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setResult({ request, data }),
      (error) => wanted && setResult({ request, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);
  return {
    data: result.data,
    error: result.error,
    busy: result.request !== request,
    reload: () => setRound((last) => last + 1),
  };
}

export interface Pages<T> extends Loaded<T[]> {
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** One page at a time, so that the last is as quick as the first. Another key starts over. */
export function usePages<T>(
  load: (cursor?: string) => Promise<{ items: T[]; next: string | null }>,
  key: unknown = null,
): Pages<T> {
  const list = JSON.stringify(key);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const page = useLoad(() => load(cursors.at(-1)), [list, cursors]);
  const next = page.data?.next;
  const turnTo = (wanted: string[]) => () => page.busy || setTrail({ list, cursors: wanted });
  return {
    ...page,
    data: page.data?.items,
    number: cursors.length + 1,
    previous: cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined,
    next: next ? turnTo([...cursors, next]) : undefined,
  };
}

/** Runs one piece of work at a time, and keeps what it has to say. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; error?: string; done?: string }>({});
  async function run(work: () => Promise<unknown>, done?: string) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ done });
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  }
  return { ...state, run };
}
