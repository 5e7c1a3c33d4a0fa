import { fetchOrders, requestCancellation } from "./api.js";

export async function showOrders(list) {
  const { items } = await (await fetchOrders()).json();
  for (const { id } of items) {
    const button = Object.assign(document.createElement("button"), { value: id, textContent: `Cancel ${id}` });
    button.addEventListener("click", onCancelClick);
    list.append(button);
  }
}

async function onCancelClick({ target }) {
  const response = await requestCancellation(target.value);
  target.disabled = response.ok;
}
