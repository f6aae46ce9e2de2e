// Runs oidc-provider on loopback. Its host is `localhost`, so that it is cross-site to the server.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import Provider from "oidc-provider";
import { Server } from "./support.js";

export const generateKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const retiredKey = generateKey();
const key = generateKey();
const client = { client_id: "anychess", client_secret: "a secret: with +/% in it" };

export class OidcProvider {
  key = key;
  /** The claims of whoever signs in next. With null, they cancel. */
  user = { sub: "1", email: "cy@example.org", email_verified: true };
  /** Replaces each ID token. */
  alterIdToken = (token) => token;

  /** Starts a provider and its client, `server`. With `likeGoogle`, the ID token has the email. */
  static async start(test, { file, options = [], likeGoogle = true } = {}) {
    const self = new OidcProvider();
    const listener = http.createServer().listen(0, "127.0.0.1");
    await once(listener, "listening");
    test.after(() => listener.close().closeAllConnections());
    self.url = `http://localhost:${listener.address().port}`;
    const settings = {
      "--oidc-issuer": self.url,
      "--oidc-client-id": client.client_id,
      "--oidc-client-secret": client.client_secret,
      "--oidc-label": "Example",
    };
    self.server = await Server.start(test, {
      file,
      options: [...options, ...Object.entries(settings).flat()],
    });
    const provider = new Provider(self.url, {
      clients: [{ ...client, redirect_uris: [`${self.server.url}/oidc/callback`] }],
      jwks: { keys: [key, retiredKey].map((one) => one.export({ format: "jwk" })) },
      cookies: { keys: ["test"] },
      claims: { email: ["email", "email_verified"] },
      conformIdTokenClaims: !likeGoogle,
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
      findAccount: (_, accountId) => ({ accountId, claims: () => self.user }),
    });
    provider.use(async (context, next) => {
      if (context.path.startsWith("/interaction/")) return self.#interact(provider, context);
      await next();
      if (context.body?.id_token) context.body.id_token = self.alterIdToken(context.body.id_token);
      // The client must try each key.
      if (context.body?.keys) context.body = { keys: context.body.keys.toReversed() };
    });
    listener.on("request", provider.callback());
    return self;
  }

  /** A page with one button, which signs `user` in and consents. */
  async #interact(provider, context) {
    if (context.method === "GET")
      return (context.body = "<form method=post><button>Allow</button>");
    let result = { error: "access_denied" };
    if (this.user) {
      const grant = new provider.Grant({ accountId: this.user.sub, clientId: client.client_id });
      grant.addOIDCScope("openid email");
      result = { login: { accountId: this.user.sub }, consent: { grantId: await grant.save() } };
    }
    context.status = 303;
    context.redirect(await provider.interactionResult(context.req, context.res, result));
  }

  /** Starts a flow for `apiClient`, and returns the parameters of the provider's redirect. */
  async authorize(apiClient) {
    let { url } = await apiClient.requestApi("oidc/start", {});
    const cookies = [];
    while (url.startsWith(this.url)) {
      const response = await fetch(url, {
        method: url.includes("/interaction/") ? "POST" : "GET",
        redirect: "manual",
        headers: { Cookie: cookies.join("; ") },
      });
      cookies.push(...response.headers.getSetCookie().map((header) => header.split(";")[0]));
      if (response.status >= 400) throw new Error(await response.text());
      url = new URL(response.headers.get("Location"), url).href;
    }
    return Object.fromEntries(new URL(url).searchParams);
  }

  /** Returns the profile. */
  async signIn(apiClient = this.server.createClient()) {
    await apiClient.requestApi("oidc/finish", await this.authorize(apiClient));
    return apiClient.requestApi("me");
  }
}
