// An OpenID provider whose ID tokens say only who signed in. Its userinfo endpoint has the rest.
// It signs in whatever name is posted. "crowded" gets Entra ID's sign for too many groups from their second time on.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const [port, callback] = process.argv.slice(2);
const signIns = new Map();

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "tinyhop", client_secret: "only-for-this-test", redirect_uris: [callback] }],
  claims: {
    openid: ["sub", "hasgroups"],
    profile: ["name", "preferred_username", "groups"],
    email: ["email", "email_verified"],
  },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, name) => ({
    accountId: name,
    claims: () => ({
      sub: name,
      name: `The ${name}`,
      preferred_username: name,
      email: `${name}@example.org`,
      email_verified: true,
      ...(name.startsWith("crowded") && signIns.get(name) > 1 ? { hasgroups: true } : { groups: ["admins"] }),
    }),
  }),
});

createServer(async (request, reply) => {
  if (!request.url.startsWith("/interaction/")) return provider.callback()(request, reply);
  if (request.method === "GET") return reply.end(`<form action="${provider.issuer}${request.url}">`);
  const accountId = new URLSearchParams(await text(request)).get("username");
  signIns.set(accountId, (signIns.get(accountId) ?? 0) + 1);
  const grant = new provider.Grant({ accountId, clientId: "tinyhop" });
  grant.addOIDCScope("openid profile email");
  await provider.interactionFinished(request, reply, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}).listen(port, "127.0.0.1");
