// The two modal dialogs: a choice, and a form.
import { formatError } from "./api.js";
import { byId, find, make, onSubmit } from "./dom.js";

/**
 * @typedef {{name: string, label: string, type?: string, autocomplete: string, value?: string}} Field
 * @typedef {{label: string, run: () => void | Promise<void>}} Action
 */

/**
 * Resolves to the index of the selected choice, or -1 if the dialog is cancelled.
 * @param {string} question
 * @param {(Node | string)[]} choices
 * @returns {Promise<number>}
 */
export function showChoiceDialog(question, choices) {
  const dialog = find("#chooser", HTMLDialogElement);
  byId("chooser-title").textContent = question;
  find("#chooser form", HTMLFormElement).replaceChildren(
    ...choices.map((choice, index) => make("button", { value: String(index) }, choice)),
    make("button", { value: "-1" }, "Cancel"),
  );
  // The gesture that opened the dialog must not also choose: a tap, a double click or a held key.
  let hasPointerDown = false;
  dialog.onpointerdown = () => (hasPointerDown = true);
  dialog.onclick = (event) => {
    if (event.detail > 1 || (event.detail === 1 && !hasPointerDown)) event.preventDefault();
  };
  dialog.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  dialog.returnValue = "-1";
  dialog.showModal();
  return new Promise(
    (resolve) => (dialog.onclose = () => resolve(Number(dialog.returnValue || -1))),
  );
}

/** @param {Record<string, string>} attributes */
function makeInput(attributes) {
  const input = document.createElement("input");
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  return input;
}

/** @param {HTMLInputElement[]} passwordInputs */
function makePasswordToggle(passwordInputs) {
  const checkbox = makeInput({ type: "checkbox" });
  checkbox.onchange = () => {
    for (const input of passwordInputs) input.type = checkbox.checked ? "text" : "password";
  };
  return make("label", { className: "row" }, checkbox, "Show password");
}

/**
 * The dialog closes when `submit` succeeds, and shows the error of `submit` or of an action.
 * @param {object} options
 * @param {string} options.title
 * @param {string} [options.note]
 * @param {Field[]} options.fields
 * @param {Action[]} [options.actions] Alternatives to submitting.
 * @param {(values: Record<string, string>) => Promise<void>} options.submit
 */
export function showFormDialog({ title, note = "", fields, actions = [], submit }) {
  const dialog = find("#form-dialog", HTMLDialogElement);
  const errorText = find("#form-dialog .error", HTMLElement);
  /** @param {() => void | Promise<void>} task */
  const runAndShowError = async (task) => {
    errorText.textContent = "";
    try {
      await task();
    } catch (error) {
      errorText.textContent = formatError(error);
    }
  };
  const inputs = fields.map(({ name, type = "text", autocomplete, value = "" }) =>
    makeInput({ name, type, autocomplete, value, required: "", spellcheck: "false" }),
  );
  const passwordInputs = inputs.filter((input) => input.type === "password");
  byId("form-title").textContent = title;
  byId("form-note").textContent = note;
  errorText.textContent = "";
  byId("form-fields").replaceChildren(
    ...inputs.map((input, index) => make("label", {}, fields[index].label, input)),
    ...(passwordInputs.length > 0 ? [makePasswordToggle(passwordInputs)] : []),
  );
  byId("form-actions").replaceChildren(
    ...actions.map(({ label, run }) =>
      make("button", { type: "button", onclick: () => runAndShowError(run) }, label),
    ),
  );
  onSubmit(find("#form-dialog form", HTMLFormElement), () =>
    runAndShowError(async () => {
      // Keyboards differ in their Unicode normalization of accented letters.
      await submit(Object.fromEntries(inputs.map(({ name, value }) => [name, value.normalize()])));
      dialog.close();
    }),
  );
  dialog.onclose = () => dialog.open || byId("form-fields").replaceChildren();
  byId("close-form").onclick = () => dialog.close();
  dialog.showModal();
  inputs[0].focus();
}

export const closeFormDialog = () => find("#form-dialog", HTMLDialogElement).close();
