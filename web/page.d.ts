// The types that the whole page shares, besides those of `messages.d.ts`.

/** The body of the request that has this type. */
type BodyOf<Requests extends { type: string }, Type> = Omit<
  Extract<Requests, { type: Type }>,
  "type"
>;

type Path = Change["path"];
type MapName = keyof Maps;
type Arrangement = Omit<Extract<StartChoice, { kind: "board" }>, "kind">;
/** The static site kept games there too. */
type ReleasedItems = Released & { games?: { name: string; text: string }[] };
type StoredFile = BodyOf<StorageRequest, "delete">;

interface Reply {
  id: number;
  progress?: unknown;
  done?: unknown;
  error?: string;
}

/** What differs between `twofold web` and the static site. */
interface Host {
  isStatic: boolean;
  /** Sends a message, and gives the function that stops its job. */
  send(kind: "ask" | "start", body: object, onReply: (reply: Reply) => void): () => void;
  store(request: { type: StorageRequest["type"] } & Record<string, any>): Promise<unknown>;
}

interface AppScreen {
  element: HTMLElement;
  /** `details` are the parts of the address after the screen's name. */
  enter(details: string[]): Promise<void>;
  leave?(): void;
  /** What each key does while the screen is shown. */
  keys?: Record<string, () => void>;
}
