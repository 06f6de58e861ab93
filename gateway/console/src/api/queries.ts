import {
  hashKey,
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
} from "@tanstack/preact-query";
import { useRef } from "preact/hooks";
import { ApiError } from "./client";
import { currentTeam } from "./team";

const REFRESH_MILLIS = 5_000;

// Calls are tried while the browser thinks it is offline, so that a failure is said at once.
export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: "always",
      refetchOnReconnect: true,
      // The same question has another answer in each team.
      queryKeyHashFn: (key) => hashKey(key[0] === "me" || key[0] === "teams" ? key : [currentTeam(), ...key]),
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError(error) {
      if (error instanceof ApiError && error.kind === "unauthenticated")
        queries.invalidateQueries({ queryKey: ["me"] }, { cancelRefetch: false });
    },
  }),
  // A change can show anywhere, and one that failed may have been made in part.
  mutationCache: new MutationCache({ onSettled: () => void queries.invalidateQueries() }),
});

export interface Loaded<T> {
  data?: T;
  error: Error | null;
  /** The data is still that of the key before. */
  busy: boolean;
  reload(): void;
}

interface Options {
  /** Milliseconds between refreshes while the tab is visible. */
  every?: number | false;
  enabled?: boolean;
}

/** What the server says, kept fresh. The last good data stays through an outage, and goes with a refusal. */
export function useLoad<T>(key: unknown[], load: () => Promise<T>, options: Options = {}): Loaded<T> {
  const query = useQuery({
    queryKey: key,
    queryFn: load,
    placeholderData: keepPreviousData,
    refetchInterval: options.every ?? REFRESH_MILLIS,
    enabled: options.enabled,
  });
  // The library forgets an error while it tries again, which would make the message blink.
  const lastError = useRef<Error | null>(null);
  lastError.current =
    query.error ?? (query.isPending && query.errorUpdateCount > 0 ? lastError.current : null);
  const error = lastError.current;
  return {
    data: error instanceof ApiError && [403, 404].includes(error.status) ? undefined : query.data,
    error,
    busy: query.isPlaceholderData,
    reload: () => query.refetch(),
  };
}

/** Runs one change at a time, and keeps what it has to say. */
export function useAction() {
  const { mutate, isPending, isSuccess, error, variables } = useMutation({
    mutationFn: ({ work }: { work(): Promise<unknown>; done?: string }) => work(),
  });
  return {
    busy: isPending,
    error,
    done: isSuccess ? variables.done : undefined,
    run: (work: () => Promise<unknown>, done?: string) => isPending || mutate({ work, done }),
  };
}
