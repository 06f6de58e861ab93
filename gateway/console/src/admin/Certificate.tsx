import { api, type Schemas, unwrap } from "../api/client";
import { DialogButton } from "../ui/Dialog";
import { day, moment } from "../ui/format";

/** A domain's certificate, or why it has none. */
export function Certificate({ domain: { host, certificate } }: { domain: Schemas["Domain"] }) {
  if (!certificate || certificate.state === "off") return <>Not automatic</>;
  const { state, expiresAt, problem, nextTryAt } = certificate;
  const order = (renew: boolean) => () =>
    unwrap(
      api.POST("/api/admin/domains/{host}/certificate", { params: { path: { host }, query: { renew } } }),
    );
  return (
    <>
      {state === "valid" && expiresAt && <span class="badge good">Valid until {day(expiresAt)}</span>}
      {state === "pending" && <span class="badge">Being issued</span>}
      {state === "failed" && <span class="badge bad">None</span>}{" "}
      {state === "valid" && !problem && (
        <DialogButton
          opener="Renew"
          title={`Renew the certificate of ${host}?`}
          submit="Renew"
          onSubmit={order(true)}
        >
          <p>
            A new one, with a new key, replaces it within a minute. Let's Encrypt issues five a week for one
            name.
          </p>
        </DialogButton>
      )}
      {problem && (
        <DialogButton
          opener={state === "valid" ? "Not renewed: why?" : "Why?"}
          title={`The certificate of ${host}`}
          submit="Try again soon"
          onSubmit={order(false)}
        >
          <p>{problem}</p>
          <p>The name must point at this server, and port 80 must be open to everyone.</p>
          {nextTryAt && (
            <p>
              The next try is at {moment(nextTryAt)}. You can bring it forward to 15 minutes after the last.
            </p>
          )}
        </DialogButton>
      )}
    </>
  );
}
