openapi: 3.1.0
info:
  title: Shop API
  version: 1.0.0
  description: The catalogue, customers and orders of a small web shop.
servers:
  - url: https://api.shop.example/v1
security:
  - bearerAuth: []

paths:
  /products:
    get:
      operationId: listProducts
      tags: [Products]
      summary: List products
      description: Browse or search the catalogue.
      security: []
      parameters:
        - name: q
          in: query
          description: Words to look for in names and descriptions.
          schema: { type: string }
        - name: category
          in: query
          schema: { $ref: "#/components/schemas/Category" }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of products.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Product" } }
                  nextCursor: { type: string, description: Absent on the last page. }
    post:
      operationId: createProduct
      tags: [Products]
      summary: Add a product to the catalogue
      security:
        - staffOAuth: [catalogue:write]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Product" }
      responses:
        "201":
          description: The new product.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Invalid" }

  /products/{productId}:
    parameters:
      - { name: productId, in: path, required: true, schema: { type: string }, example: prd_42 }
    get:
      operationId: getProduct
      tags: [Products]
      summary: Get a product
      security: []
      responses:
        "200":
          description: The product.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "404": { $ref: "#/components/responses/NotFound" }
    delete:
      operationId: deleteProduct
      tags: [Products]
      summary: Remove a product from the catalogue
      description: Orders that hold the product keep their copy of its name and price.
      security:
        - staffOAuth: [catalogue:write]
      responses:
        "204": { description: The product is gone. }
        "404": { $ref: "#/components/responses/NotFound" }

  /customers:
    post:
      operationId: createCustomer
      tags: [Customers]
      summary: Register a customer
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Customer" }
      responses:
        "201":
          description: The new customer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Customer" }
        "409":
          description: The email address is taken.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
        "422": { $ref: "#/components/responses/Invalid" }

  /customers/{customerId}:
    parameters:
      - { name: customerId, in: path, required: true, schema: { type: string }, example: cus_7 }
    get:
      operationId: getCustomer
      tags: [Customers]
      summary: Get a customer
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Customer" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /orders:
    get:
      operationId: listOrders
      tags: [Orders]
      summary: List orders
      description: The newest come first.
      parameters:
        - name: status
          in: query
          schema: { $ref: "#/components/schemas/OrderStatus" }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of orders.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Order" } }
                  nextCursor: { type: string, description: Absent on the last page. }
        "401": { $ref: "#/components/responses/Unauthorized" }
    post:
      operationId: createOrder
      tags: [Orders]
      summary: Place an order
      description: Reserves the stock for 30 minutes, until the order is paid.
      parameters:
        - name: Idempotency-Key
          in: header
          description: Send the same key again to retry safely.
          schema: { type: string, format: uuid }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewOrder" }
      responses:
        "201":
          description: The new order.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "409":
          description: A product is out of stock.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
        "422": { $ref: "#/components/responses/Invalid" }

  /orders/{orderId}:
    parameters:
      - $ref: "#/components/parameters/OrderId"
    get:
      operationId: getOrder
      tags: [Orders]
      summary: Get an order
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }

  /orders/{orderId}/cancel:
    parameters:
      - $ref: "#/components/parameters/OrderId"
    post:
      operationId: cancelOrder
      tags: [Orders]
      summary: Cancel an order
      description: Releases its stock and refunds any payment.
      responses:
        "200":
          description: The cancelled order.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          description: The order has been shipped.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }

components:
  securitySchemes:
    bearerAuth: { type: http, scheme: bearer, bearerFormat: JWT }
    staffOAuth:
      type: oauth2
      flows:
        clientCredentials:
          tokenUrl: https://auth.shop.example/token
          scopes:
            catalogue:write: Change the catalogue.

  parameters:
    OrderId: { name: orderId, in: path, required: true, schema: { type: string }, example: ord_1001 }
    Limit:
      name: limit
      in: query
      description: Items a page.
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }
    Cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before.
      schema: { type: string }

  responses:
    Unauthorized:
      description: The token is missing or has expired.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    NotFound:
      description: Nothing has this id.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Invalid:
      description: A field is not valid.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }

  schemas:
    Money:
      type: object
      required: [amount, currency]
      properties:
        amount: { type: integer, description: In cents., examples: [1250] }
        currency: { type: string, enum: [EUR, GBP, USD] }
    Category:
      type: string
      enum: [coffee, tea, equipment]
    Product:
      type: object
      description: Something that the shop sells.
      required: [id, name, price]
      properties:
        id: { type: string, readOnly: true }
        name: { type: string, maxLength: 120, examples: [House blend] }
        category: { $ref: "#/components/schemas/Category" }
        price: { $ref: "#/components/schemas/Money" }
        stock: { type: integer, minimum: 0, default: 0, description: Units that can be ordered. }
    Address:
      type: object
      required: [street, city, country]
      properties:
        street: { type: string }
        city: { type: string }
        postcode: { type: string }
        country: { type: string, description: An ISO 3166 code., examples: [NL] }
    Customer:
      type: object
      description: Someone who can place orders.
      required: [id, email, password]
      properties:
        id: { type: string, readOnly: true }
        email: { type: string, format: email }
        password: { type: string, minLength: 12, writeOnly: true }
        name: { type: string }
        address: { $ref: "#/components/schemas/Address" }
    OrderItem:
      type: object
      required: [productId, quantity]
      properties:
        productId: { type: string, examples: [prd_42] }
        quantity: { type: integer, minimum: 1, examples: [2] }
    NewOrder:
      type: object
      required: [customerId, items]
      properties:
        customerId: { type: string, examples: [cus_7] }
        items: { type: array, minItems: 1, items: { $ref: "#/components/schemas/OrderItem" } }
        shipTo:
          $ref: "#/components/schemas/Address"
          description: The customer's own address if absent.
    OrderStatus:
      type: string
      enum: [pending, paid, shipped, cancelled]
    Order:
      description: A customer's purchase.
      allOf:
        - $ref: "#/components/schemas/NewOrder"
        - type: object
          required: [id, status, total, createdAt]
          properties:
            id: { type: string }
            status: { $ref: "#/components/schemas/OrderStatus" }
            total: { $ref: "#/components/schemas/Money" }
            createdAt: { type: string, format: date-time }
    Error:
      type: object
      required: [code, message]
      properties:
        code: { type: string, description: "Stable, for programs." }
        message: { type: string, description: For people. }
