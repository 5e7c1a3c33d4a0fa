const ORDERS = "/v1/orders";

export function fetchOrders() {
  return fetch(ORDERS);
}

export function requestCancellation(id) {
  return fetch(`${ORDERS}/${id}/cancel`, { method: "POST" });
}
