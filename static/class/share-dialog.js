// The Share dialog: the ways to join, large enough for a projector, and what to try when phones cannot.

import { copy } from "../input/copy.js";
import { messageOf } from "../net/api.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, html, icon, nothing, sayMarked, withTarget } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say, sayIn } from "../words.js";
import { headCount, roomToggles } from "./people.js";

/** @import { Signal } from "../signals.js" */

export class ShareDialog {
  #app;
  /** @type {Signal<import("../net/protocol.js").Joining | null>} */
  #joining = signal(null);
  #chosen = signal("");
  #isLoaded = false;
  #copiedUrl = signal("");
  #problem = signal("");

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#joining.value = app.settings.joining;
  }

  /** The chosen way to join. Undefined until the links have loaded. */
  get address() {
    const { room } = this.#app.settings;
    const links = this.#joining.value?.links ?? [];
    const link = links.find(({ url }) => url === this.#chosen.value) ?? links[0];
    return (
      link && {
        url: link.url,
        qr: this.#app.api.url(`qr.svg?url=${encodeURIComponent(link.url)}`),
        typed: `${new URL(link.url).host}/join`,
        code: html`<span>${room.slice(0, 4).toUpperCase()}</span><span>${room.slice(4).toUpperCase()}</span>`,
        isOpenToOthers: this.#joining.value?.reach === "network" || this.#joining.value?.reach === "public",
      }
    );
  }

  sync() {
    const { dialog, projector } = this.#app.state;
    const isWanted = dialog === "share" || projector;
    if (isWanted && !this.#isLoaded) this.#request("share");
    this.#isLoaded = isWanted;
    if (dialog !== "share") [this.#copiedUrl.value, this.#problem.value] = ["", ""];
  }

  render() {
    const app = this.#app;
    const address = app.may("host") && this.address;
    const link = address ? html`<a id="join-link" href=${address.url} target="_blank">${address.url}</a>` : nothing;
    renderDialog(app, "share", say("Share this board"), app.state.dialog === "share" ? this.#contents(link) : link);
  }

  /** @param {unknown} link */
  #contents(link) {
    const [app, { address }] = [this.#app, this];
    const problem = caveat(this.#problem.value);
    if (!address) return this.#problem.value ? problem : html`<p class="empty">${say("Loading…")}</p>`;
    const isCopied = this.#copiedUrl.value === address.url;
    const copyLink = async () => {
      this.#copiedUrl.value = (await copy(address.url)) ? address.url : "";
      this.#problem.value = this.#copiedUrl.value
        ? ""
        : say("This browser would not copy that. Select the link and copy it yourself.");
    };
    const ways = html`
      <div class="ways">
        <img class="qr" src=${address.qr} alt=${say("QR code of the link")}>
        <div class="typed">
          <p>${say("Scan the code, or go to")}</p>
          <p class="address">${address.typed}</p>
          <p>${sayIn("between the address and the code", "and type")}</p>
          <p id="join-code" class="code">${address.code}</p>
        </div>
      </div>`;
    const code = html`<span id="join-code" class="code">${address.code}</span>`;
    const hereOnly = html`
      <p class="note">${sayMarked("This link works only on this computer. To see what a guest sees, open it in a private window. The board's code is {code}.", { code })}</p>`;
    return html`
      ${this.#reach()}${problem}
      ${address.isOpenToOthers ? ways : hereOnly}
      <div class="link ${address.isOpenToOthers ? "" : "here-only"}">
        ${link}
        <button class="outlined" @click=${copyLink}>${icon(isCopied ? "check" : "link")}${isCopied ? say("Copied") : say("Copy")}</button>
      </div>
      <div class="switches">${roomToggles(app)}</div>
      ${this.#joining.value?.reach === "network" ? this.#help() : nothing}
      <footer class="note">
        <div><span role="status">${headCount(app.state.people)}</span><a href="/join">${say("Join someone else's board")}</a></div>
        ${this.#joining.value?.may_stop ? html`<button class="outlined" @click=${() => this.#request("stop-listening")}>${say("Stop sharing")}</button>` : nothing}
      </footer>`;
  }

  #reach() {
    const { reach, may_listen } = this.#joining.value ?? {};
    if (reach === "offline") {
      return html`
        <div class="offer">
          <span>${say("This computer is on no network. Join the Wi-Fi that the phones are on, or a phone's hotspot.")}</span>
          <button class="primary" @click=${() => this.#request("share")}>${say("Look again")}</button>
        </div>`;
    }
    if (reach !== "local") return nothing;
    return html`
      <div class="offer">
        <span>${may_listen ? say("Nobody else can join yet. Let them in, and you get a code to scan.") : say("Nobody else can join yet. Start Lifeboard with --share to let others in.")}</span>
        ${may_listen ? html`<button class="primary" @click=${() => this.#request("listen")}>${icon("wifi")}${say("Let phones on this network join")}</button>` : nothing}
      </div>`;
  }

  #help() {
    const links = this.#joining.value?.links ?? [];
    const choose = withTarget(({ value }) => {
      this.#chosen.value = value;
    });
    const options = links.map(
      ({ url, network }) =>
        html`<option value=${url} ?selected=${url === this.address?.url}>${new URL(url).hostname} (${network})</option>`,
    );
    const several = html`
      <li><label>${sayMarked("<b>Another address.</b> This computer is on several networks. Choose the one that the phones are on.")}
        <select @change=${choose}>${options}</select></label></li>`;
    return html`
      <details>
        <summary>${say("Phones cannot connect?")}</summary>
        <ul>
          <li>${sayMarked("<b>The same Wi-Fi.</b> Phones must be on this computer's network, not on mobile data or a VPN.")}</li>
          ${links.length > 1 ? several : nothing}
          <li>${sayMarked("<b>The firewall.</b> If this computer asked whether Python may accept connections, allow it. Otherwise, look in Windows Security, or on a Mac in System Settings, under Network.")}</li>
          <li>${sayMarked("<b>Wi-Fi that keeps devices apart.</b> Guest and school networks often do. Put this computer and the phones on a hotspot or a spare router instead. It needs no internet.")}</li>
        </ul>
      </details>`;
  }

  /** @param {"share" | "listen" | "stop-listening"} what */
  async #request(what) {
    try {
      this.#joining.value = await this.#app.api.request(what, {});
      this.#problem.value = "";
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
  }
}
