// Signing up, in and out, account settings, and the links that lead back to the page.
import { ApiError, requestApi } from "./api.js";
import { closeFormDialog, showFormDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { hideNotice, runWithRetry, showNotice } from "./notice.js";

/** @import {Profile, SignInMethods} from "./api.js" */
/** @import {Action, Field} from "./dialogs.js" */

/** @type {Record<string, Field>} */
const fields = {
  email: { name: "email", label: "Email", type: "email", autocomplete: "email" },
  name: { name: "name", label: "Name", autocomplete: "nickname" },
  password: {
    name: "password",
    label: "Password",
    type: "password",
    autocomplete: "current-password",
  },
  newPassword: {
    name: "newPassword",
    label: "New password",
    type: "password",
    autocomplete: "new-password",
  },
};

export class AccountForms {
  #methods;
  #onChange;

  /** @param {SignInMethods} methods @param {() => void} onChange Called when the account changes. */
  constructor(methods, onChange) {
    this.#methods = methods;
    this.#onChange = onChange;
    byId("open-sign-in").onclick = () => this.openSignIn();
    byId("open-sign-up").onclick = () => this.#openSignUp();
    byId("open-account").onclick = () =>
      runWithRetry("The account cannot be shown.", async () =>
        this.#openSettings(await requestApi("me")),
      );
    byId("sign-out").onclick = () =>
      runWithRetry("You are still signed in.", async () => {
        await requestApi("sign-out", {});
        history.replaceState(null, "", "/");
        hideNotice();
        onChange();
      });
  }

  /** @param {string} [note] @param {() => void} [onSignIn] */
  openSignIn(note, onSignIn) {
    showFormDialog({
      title: "Sign in",
      note,
      fields: [fields.email, fields.password],
      actions: [
        ...this.#listProviderActions("Sign in with"),
        { label: "Forgot password", run: () => this.#openForgottenPassword() },
      ],
      submit: async (values) => {
        await this.#change("sign-in", values);
        onSignIn?.();
      },
    });
  }

  /** Acts on a provider's redirect or a mailed link, and removes its secret from the URL. */
  async followLink() {
    const query = new URLSearchParams(location.search);
    const fragment = new URLSearchParams(location.hash.slice(1));
    const isRedirect = location.pathname !== "/";
    const [resetToken, confirmationToken] = [fragment.get("reset"), fragment.get("confirm")];
    if (!isRedirect && !resetToken && !confirmationToken) return;
    history.replaceState(null, "", "/");
    if (resetToken) this.#openPasswordReset(resetToken);
    else if (confirmationToken) await this.#confirmEmail(confirmationToken);
    else await this.#finishProviderSignIn(query);
  }

  /** @param {string} path @param {object} values @param {string} [notice] */
  async #change(path, values, notice) {
    await requestApi(path, values);
    if (notice) showNotice(notice);
    else hideNotice();
    this.#onChange();
  }

  /** @param {string} verb @returns {Action[]} */
  #listProviderActions(verb) {
    const { provider } = this.#methods;
    const run = async () => {
      /** @type {{url: string}} */
      const { url } = await requestApi("oidc/start", {});
      location.assign(url);
    };
    return provider === null ? [] : [{ label: `${verb} ${provider}`, run }];
  }

  /** @param {URLSearchParams} query */
  async #finishProviderSignIn(query) {
    const failure = `You have not signed in with ${this.#methods.provider ?? "a provider"}.`;
    if (!query.has("code")) return showNotice(failure);
    await runWithRetry(failure, async () => {
      /** @type {{isNewAccount: boolean}} */
      const { isNewAccount } = await requestApi("oidc/finish", Object.fromEntries(query));
      this.#onChange();
      if (isNewAccount)
        showFormDialog({
          title: "Choose a name",
          note: "The leaderboard shows it to everybody.",
          fields: [fields.name],
          submit: (values) => this.#change("change-name", values),
        });
    });
  }

  /** @param {string} token */
  #confirmEmail(token) {
    return runWithRetry("The email is not confirmed.", async () => {
      try {
        await this.#change("confirm-email", { token }, "Your email is confirmed.");
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 401)) throw error;
        this.openSignIn(error.message, () => this.#confirmEmail(token));
      }
    });
  }

  #openSignUp() {
    const notice = this.#methods.mail ? "A link to confirm your email is on its way." : undefined;
    showFormDialog({
      title: "Sign up",
      fields: [fields.email, fields.name, { ...fields.password, autocomplete: "new-password" }],
      actions: this.#listProviderActions("Sign in with"),
      submit: (values) => this.#change("sign-up", values, notice),
    });
  }

  #openForgottenPassword() {
    if (!this.#methods.mail) {
      closeFormDialog();
      return showNotice("This server sends no mail. Ask its operator for a reset link.");
    }
    showFormDialog({
      title: "Reset your password",
      fields: [fields.email],
      submit: (values) =>
        this.#change(
          "send-reset-link",
          values,
          "If that email has an account, it will get a link.",
        ),
    });
  }

  /** @param {string} token */
  #openPasswordReset(token) {
    showFormDialog({
      title: "Choose a new password",
      fields: [fields.newPassword],
      submit: (values) =>
        this.#change("reset-password", { ...values, token }, "Your password is changed."),
    });
  }

  #openPasswordChange() {
    showFormDialog({
      title: "Change your password",
      fields: [{ ...fields.password, label: "Current password" }, fields.newPassword],
      submit: (values) => this.#change("change-password", values, "Your password is changed."),
    });
  }

  /** @param {Profile} profile */
  #openSettings({ name, email, isEmailConfirmed, hasPassword, hasIdentity }) {
    if (name === null) return this.#onChange();
    const actions = hasIdentity ? [] : this.#listProviderActions("Link");
    if (hasPassword)
      actions.push({ label: "Change password", run: () => this.#openPasswordChange() });
    if (email && !isEmailConfirmed && this.#methods.mail)
      actions.push({
        label: "Send a confirmation link",
        run: async () => {
          await this.#change("send-confirmation", {}, "The link is on its way.");
          closeFormDialog();
        },
      });
    showFormDialog({
      title: "Account",
      note: email ? `${email} is ${isEmailConfirmed ? "confirmed" : "not confirmed"}.` : "",
      fields: [{ ...fields.name, value: name }],
      actions,
      submit: (values) => this.#change("change-name", values),
    });
  }
}
