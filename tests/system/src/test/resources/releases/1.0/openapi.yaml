# The routes of every service. RoutesTest holds this file to the code, and AccessWalkTest sends
# each example to a running stack.
openapi: 3.1.0
info:
  title: Tinyhop
  version: 1.0.0
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Each operation's `x-access` says who may call it.

    | `x-access` | Admits |
    |---|---|
    | `anyone` | every caller |
    | `account` | a token or an API key; a read-only key for `GET` alone |
    | `session` | a token |
    | `admin` | an admin's token |
servers:
  - url: /
security:
  - bearer: []
  - cookie: []
tags:
  - name: Accounts
  - name: Links
  - name: Visits
  - name: Statistics
  - name: Import and export
  - name: TinyURL
  - name: Operators
  - name: Limits
  - name: Service

paths:
  /api/signup:
    post:
      operationId: signUp
      summary: Make an account
      tags: [Accounts]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignUp'}
            example: {name: Demo, username: demo, password: choose-your-own}
      responses:
        '200':
          description: The new account
          content: {application/json: {schema: {$ref: '#/components/schemas/SignedUp'}}}
        '403':
          description: Sign-up is closed
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '409':
          description: The username is taken
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/signin:
    post:
      operationId: signIn
      summary: Get a token
      tags: [Accounts]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignIn'}
            example: {username: demo, password: choose-your-own}
      responses:
        '200':
          description: A token
          content: {application/json: {schema: {$ref: '#/components/schemas/SignedIn'}}}
        '401':
          description: The username or the password is wrong
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/session:
    post:
      operationId: openSession
      summary: Sign a browser in, with a cookie
      tags: [Accounts]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignIn'}
            example: {username: demo, password: choose-your-own}
      responses:
        '204':
          description: Signed in
          headers:
            Set-Cookie: {schema: {type: string}}
        '401':
          description: The username or the password is wrong
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/signout:
    post:
      operationId: signOut
      summary: End this token
      tags: [Accounts]
      x-access: session
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me:
    get:
      operationId: getMe
      summary: Read your account
      tags: [Accounts]
      x-access: account
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editMe
      summary: Change your name or password
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AccountEdit'}
            example: {name: New name}
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteMe
      summary: Delete your account, with its links and clicks
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [currentPassword], properties: {currentPassword: {type: string}}}
            example: {currentPassword: choose-your-own}
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '409':
          description: Only another admin can delete an admin's account
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/keys:
    get:
      operationId: listKeys
      summary: List your API keys
      tags: [Accounts]
      x-access: session
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: Your keys, without their secrets
          content: {application/json: {schema: {$ref: '#/components/schemas/KeyPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createKey
      summary: Make an API key
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/KeyRequest'}
            example: {name: Reports, scope: read}
      responses:
        '201':
          description: The key. Its secret is shown this once.
          content: {application/json: {schema: {$ref: '#/components/schemas/Key'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/keys/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a42}
    delete:
      operationId: revokeKey
      summary: Revoke an API key
      tags: [Accounts]
      x-access: session
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links:
    get:
      operationId: listLinks
      summary: List or search your links, newest first
      tags: [Links]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/tag'
        - $ref: '#/components/parameters/onDomain'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of links
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createLink
      summary: Make a link, or get the same one back
      tags: [Links]
      x-access: account
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LinkRequest'}
            example: {url: 'https://example.com/spring', title: Spring sale, tags: [shop]}
      responses:
        '200': {$ref: '#/components/responses/Link'}
        '201': {$ref: '#/components/responses/Link'}
        '409':
          description: The alias is taken
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/bulk:
    post:
      operationId: createLinks
      summary: Make many links, from a body of up to 20 MB
      tags: [Links]
      x-access: account
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, maxItems: 1000, items: {$ref: '#/components/schemas/LinkRequest'}}
            example: [{url: 'https://example.com/a'}, {url: 'https://example.com/b', private: true}]
      responses:
        '200':
          description: A link or a problem for each request, in order
          content: {application/json: {schema: {$ref: '#/components/schemas/BulkReply'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/{code}:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    get:
      operationId: getLink
      summary: Read a link
      tags: [Links]
      x-access: account
      responses:
        '200': {$ref: '#/components/responses/Link'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editLink
      summary: Edit a link. Null clears a field, and an absent field is kept.
      tags: [Links]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LinkFields'}
            example: {title: Summer sale}
      responses:
        '200': {$ref: '#/components/responses/Link'}
        '412':
          description: The link has changed since that ETag
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteLink
      summary: Delete a link
      tags: [Links]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '412':
          description: The link has changed since that ETag
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/{code}/history:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    get:
      operationId: getHistory
      summary: List a link's changes, newest first
      tags: [Links]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of changes
          content: {application/json: {schema: {$ref: '#/components/schemas/ChangePage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/{code}/qr:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    get:
      operationId: getQrCode
      summary: Draw the short URL as a QR code
      tags: [Links]
      x-access: account
      parameters:
        - {name: format, in: query, description: 'The image format', schema: {type: string, enum: [svg, png], default: svg}}
        - {name: size, in: query, description: 'Width and height in pixels', schema: {type: integer, minimum: 64, maximum: 4096, default: 512}}
      responses:
        '200':
          description: The image
          content: {image/svg+xml: {}, image/png: {}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/domains:
    get:
      operationId: listDomains
      summary: List the domains that links can use
      tags: [Links]
      x-access: account
      responses:
        '200':
          description: The domains
          content: {application/json: {schema: {$ref: '#/components/schemas/DomainPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        default: {$ref: '#/components/responses/Problem'}
  /{code}:
    parameters:
      - $ref: '#/components/parameters/code'
    get:
      operationId: visit
      summary: Follow a link
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      parameters:
        - $ref: '#/components/parameters/linkPassword'
      responses:
        '200':
          description: A preview of a link with `maxClicks`, without its destination
          content: {text/html: {}}
        '302': {$ref: '#/components/responses/Redirect'}
        '401':
          description: The link needs a token or its password
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '403':
          description: The token or the password does not open the link
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '410':
          description: The link is expired, deleted, used up or blocked
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: unlock
      summary: Send a link's password from its form
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, required: [password], properties: {password: {type: string}}}
            example: {password: choose-your-own}
      responses:
        '303': {$ref: '#/components/responses/Redirect'}
        '403':
          description: The password is wrong
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tinyurl/create:
    post:
      operationId: tinyUrlCreate
      summary: Make a link
      tags: [TinyURL]
      x-access: account
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TinyUrlRequest'}
            example: {url: 'https://example.com/spring', public: 1}
      responses:
        '200':
          description: The code and the short URL
          content: {application/json: {schema: {$ref: '#/components/schemas/TinyUrlCreated'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tinyurl/userlinks:
    get:
      operationId: tinyUrlList
      summary: List your newest 1,000 links
      tags: [TinyURL]
      x-access: account
      responses:
        '200':
          description: The links
          content: {application/json: {schema: {$ref: '#/components/schemas/TinyUrlLinks'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tinyurl/{code}:
    parameters:
      - $ref: '#/components/parameters/code'
    get:
      operationId: tinyUrlVisit
      summary: Get the destination, and count a click
      tags: [TinyURL]
      x-access: anyone
      security: [{}, {bearer: []}]
      parameters:
        - $ref: '#/components/parameters/linkPassword'
      responses:
        '200':
          description: The destination
          content: {application/json: {schema: {$ref: '#/components/schemas/TinyUrlRedirect'}}}
        '403':
          description: The link is private
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/{code}/stats:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    get:
      operationId: getLinkStatistics
      summary: Count a link's clicks
      tags: [Statistics]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/interval'
      responses:
        '200':
          description: The statistics
          content: {application/json: {schema: {$ref: '#/components/schemas/Statistics'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/stats:
    get:
      operationId: getStatistics
      summary: Count the account's clicks
      tags: [Statistics]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/interval'
      responses:
        '200':
          description: The statistics, with the top links
          content: {application/json: {schema: {$ref: '#/components/schemas/Statistics'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/clicks:
    get:
      operationId: listClicks
      summary: Read the click log, oldest first
      tags: [Statistics]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/domain'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - {name: code, in: query, description: 'Only this link', schema: {type: string}}
        - {name: format, in: query, schema: {type: string, enum: [json, csv]}}
      responses:
        '200':
          description: A page of clicks, or all of them as CSV
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickPage'}}, text/csv: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/click-log:
    get:
      operationId: getClickLog
      summary: Show where the click log is kept
      tags: [Statistics]
      x-access: account
      responses:
        '200':
          description: The choice in force
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickLog'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: chooseClickLog
      summary: Choose where the click log is kept
      tags: [Statistics]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ClickLog'}
            example: {backend: LOCAL, strategy: SINGLE}
      responses:
        '200':
          description: The new choice
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickLog'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports:
    post:
      operationId: startImport
      summary: Import another shortener's export, a spreadsheet or a list of URLs
      tags: [Import and export]
      x-access: account
      parameters:
        - {name: dryRun, in: query, description: 'Report, and write nothing', schema: {type: boolean, default: false}}
        - {name: dateOrder, in: query, description: For dates such as 01/02/2026, schema: {type: string, enum: [dmy, mdy]}}
        - {$ref: '#/components/parameters/tz'}
        - {name: charset, in: query, schema: {type: string, default: UTF-8}}
      requestBody:
        required: true
        description: The file, of up to 1 GB. Its media type is ignored.
        content:
          text/plain:
            schema: {type: string, format: binary}
            example: "Long URL,Title\nhttps://example.com/spring,Spring sale\n"
      responses:
        '202':
          description: The import has begun
          content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}, example: {id: 6b2ed4f1a93c5e0d17f08a42}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2f32e9f09546817216ba1a}
    get:
      operationId: getImport
      summary: Read an import's progress and report
      tags: [Import and export]
      x-access: account
      responses:
        '200':
          description: The report so far
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/export:
    get:
      operationId: exportLinks
      summary: Download all your links
      tags: [Import and export]
      x-access: account
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, jsonl], default: csv}}
      responses:
        '200':
          description: A file that an import takes back
          content:
            text/csv: {schema: {type: string}}
            application/x-ndjson: {schema: {type: string}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/users:
    get:
      operationId: listUsers
      summary: List accounts
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of accounts
          content: {application/json: {schema: {$ref: '#/components/schemas/AccountPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createUser
      summary: Make an account, even when sign-up is closed
      tags: [Operators]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UserRequest'}
            example: {name: Demo, username: demo, password: choose-your-own, role: user}
      responses:
        '201': {$ref: '#/components/responses/Account'}
        '409':
          description: The username is taken
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/users/{username}:
    parameters:
      - {name: username, in: path, required: true, schema: {type: string}, example: demo}
    get:
      operationId: getUser
      summary: Read an account
      tags: [Operators]
      x-access: admin
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editUser
      summary: Rename, promote, disable or reset an account
      tags: [Operators]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UserEdit'}
            example: {disabled: true}
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteUser
      summary: Delete an account, with its links and clicks
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/links:
    get:
      operationId: findLinks
      summary: Find anyone's links
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/tag'
        - $ref: '#/components/parameters/onDomain'
        - $ref: '#/components/parameters/status'
        - {name: code, in: query, description: 'An exact code', schema: {type: string}}
        - {name: owner, in: query, description: 'A username', schema: {type: string}}
        - {name: host, in: query, description: 'A destination host', schema: {type: string}}
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of links
          content: {application/json: {schema: {$ref: '#/components/schemas/OwnedLinkPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/links/{code}/block:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    put:
      operationId: blockLink
      summary: Block a link
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: The link
          content: {application/json: {schema: {$ref: '#/components/schemas/OwnedLink'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: unblockLink
      summary: Lift the block on a link
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/blocked-hosts:
    get:
      operationId: listBlockedHosts
      summary: List blocked destination hosts
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: The hosts
          content: {application/json: {schema: {$ref: '#/components/schemas/BlockedHostPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/blocked-hosts/{host}:
    parameters:
      - $ref: '#/components/parameters/host'
    put:
      operationId: blockHost
      summary: Block a destination host and its subdomains
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: The blocked host
          content: {application/json: {schema: {$ref: '#/components/schemas/BlockedHost'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: unblockHost
      summary: Lift the block on a host
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/domains:
    get:
      operationId: listDomainSettings
      summary: List domains with their redirects
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: The domains
          content: {application/json: {schema: {$ref: '#/components/schemas/DomainPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/domains/{host}:
    parameters:
      - $ref: '#/components/parameters/host'
    put:
      operationId: putDomain
      summary: Add a domain, or set its redirects
      tags: [Operators]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DomainRedirects'}
            example: {rootRedirect: 'https://example.com/', notFoundRedirect: 'https://example.com/missing'}
      responses:
        '200':
          description: The domain
          content: {application/json: {schema: {$ref: '#/components/schemas/Domain'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteDomain
      summary: Remove a domain
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: The domain has links
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/throttles:
    get:
      operationId: listThrottles
      summary: List the throttles
      tags: [Limits]
      x-access: admin
      responses:
        '200':
          description: Every throttle
          content: {application/json: {schema: {$ref: '#/components/schemas/ThrottlePage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/throttles/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}, example: create}
      - $ref: '#/components/parameters/suffix'
    get:
      operationId: getThrottle
      summary: Read a throttle's knobs
      tags: [Limits]
      x-access: admin
      responses:
        '200':
          description: The knobs in force
          content: {application/json: {schema: {$ref: '#/components/schemas/Throttle'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: setThrottle
      summary: Set a throttle's knobs
      tags: [Limits]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ThrottleKnobs'}
            example: {rps: 10, burst: 2, window: 5}
      responses:
        '200':
          description: The knobs in force
          content: {application/json: {schema: {$ref: '#/components/schemas/Throttle'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: resetThrottle
      summary: Reset a throttle's knobs
      tags: [Limits]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/budgets:
    get:
      operationId: listBudgets
      summary: List the budgets
      tags: [Limits]
      x-access: admin
      responses:
        '200':
          description: Every budget
          content: {application/json: {schema: {$ref: '#/components/schemas/BudgetPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/budgets/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}, example: writes}
      - $ref: '#/components/parameters/suffix'
    get:
      operationId: getBudget
      summary: Read a budget's knobs
      tags: [Limits]
      x-access: admin
      responses:
        '200':
          description: The knobs in force
          content: {application/json: {schema: {$ref: '#/components/schemas/Budget'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: setBudget
      summary: Set a budget's knobs
      tags: [Limits]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BudgetKnobs'}
            example: {bytes: 1000000, window: 3600}
      responses:
        '200':
          description: The knobs in force
          content: {application/json: {schema: {$ref: '#/components/schemas/Budget'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: resetBudget
      summary: Reset a budget's knobs
      tags: [Limits]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/health:
    get:
      operationId: getHealth
      summary: Say whether the API can serve
      tags: [Service]
      x-access: anyone
      security: []
      responses:
        '200':
          description: It can
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        '503':
          description: MongoDB cannot be reached
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    cookie: {type: apiKey, in: cookie, name: tinyhop_session, description: A token that writes only from Tinyhop's own pages}
    bearer: {type: http, scheme: bearer, description: A token from sign-in or an API key}

  parameters:
    from: {name: from, in: query, description: 'An RFC 3339 time, or a date', schema: {type: string}}
    to: {name: to, in: query, description: 'A time, which is left out, or a date, which is included', schema: {type: string}}
    tz: {name: tz, in: query, description: 'A time zone, such as Europe/Paris', schema: {type: string, default: UTC}}
    interval: {name: interval, in: query, schema: {type: string, enum: [hour, day, month], default: day}}
    code: {name: code, in: path, required: true, schema: {type: string}, example: q3ZxT0bLm}
    host: {name: host, in: path, required: true, schema: {type: string}, example: go.example.com}
    domain: {name: domain, in: query, description: The link's domain if not the default, schema: {type: string}}
    q: {name: q, in: query, description: 'Words or prefixes of the code, destination or title', schema: {type: string}}
    tag: {name: tag, in: query, description: Tags that a link must all have, schema: {type: array, items: {type: string}}}
    onDomain: {name: domain, in: query, description: Only links on this domain, schema: {type: string}}
    status: {name: status, in: query, schema: {$ref: '#/components/schemas/LinkStatus'}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The `next` of the page before, schema: {type: string}}
    suffix: {name: suffix, in: query, description: One username or address. Absent means all., schema: {type: string}}
    ifMatch: {name: If-Match, in: header, description: The ETag that you read, schema: {type: string}}
    linkPassword: {name: Link-Password, in: header, description: For a link with a password, schema: {type: string}}

  responses:
    Unauthenticated:
      description: "No valid token or API key"
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example: {type: 'urn:tinyhop:problem:unauthenticated', title: Sign in first, status: 401, detail: "No valid token or API key."}
    Forbidden:
      description: "`x-access` rules the credential out"
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example: {type: 'urn:tinyhop:problem:forbidden', title: Not allowed, status: 403, detail: "`x-access` rules the credential out."}
    NotFound:
      description: "It is missing, or someone else's"
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example: {type: 'urn:tinyhop:problem:not-found', title: Not found, status: 404, detail: "It is missing, or someone else's."}
    Invalid:
      description: "`errors` names the fields"
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Done:
      description: Done
    Account:
      description: The account
      content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}
    Link:
      description: The link
      headers:
        ETag: {description: The version in double quotes, schema: {type: string}}
      content: {application/json: {schema: {$ref: '#/components/schemas/Link'}}}
    Redirect:
      description: On to the destination. A link's `redirectStatus` replaces a 302.
      headers:
        Location: {schema: {type: string}}
    Problem:
      description: |
        A refusal or a fault: 401 without valid credentials, 403 when `x-access` rules them out,
        404 for what is missing or someone else's, 422 for invalid input, 429 past a throttle or
        a budget, and 502 to 504 while a server is down.
      headers:
        Retry-After: {description: 'Seconds to wait, with 429 and 502 to 504', schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    Import:
      type: object
      examples: [{id: 6b2ed4f1a93c5e0d17f08a42, state: done, dryRun: false, totalRows: 2, rows: 2, imported: 1, unchanged: 0, rejected: 1, waitingForBudget: false, unlistedProblems: 0, problems: [{row: 3, message: The code menu is taken by another link., rejected: true}]}]
      required: [id, state, dryRun, totalRows, rows, imported, unchanged, rejected, waitingForBudget, problems, unlistedProblems]
      properties:
        id: {type: string}
        state: {type: string, enum: [running, done, failed]}
        dryRun: {type: boolean}
        totalRows: {type: [integer, 'null'], description: Null until the file has been read through}
        rows: {type: integer, description: The rows that have been dealt with}
        imported: {type: integer}
        unchanged: {type: integer}
        rejected: {type: integer}
        waitingForBudget: {type: boolean}
        problems:
          type: array
          items:
            type: object
            required: [row, message, rejected]
            properties:
              row: {type: integer, description: 0 for the whole file}
              message: {type: string}
              rejected: {type: boolean, description: False where the row went in all the same}
        unlistedProblems: {type: integer}
    Shares:
      type: array
      items: {type: object, required: [name, clicks], properties: {name: {type: string}, clicks: {type: integer}}}
    Statistics:
      type: object
      examples: [{from: '2030-01-31T00:00:00Z', to: '2030-02-01T00:00:00Z', clicks: 12, botClicks: 1, series: [{time: '2030-01-31T00:00:00Z', clicks: 12}], referrers: [{name: direct, clicks: 12}], countries: [{name: FR, clicks: 12}], countriesSetUp: true, browsers: [{name: Chrome, clicks: 12}], systems: [{name: Android, clicks: 12}], devices: [{name: phone, clicks: 12}]}]
      required: [from, to, clicks, botClicks, series, referrers, countries, countriesSetUp, browsers, systems, devices]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        clicks: {type: integer}
        botClicks: {type: integer}
        series:
          type: array
          items: {type: object, required: [time, clicks], properties: {time: {type: string, format: date-time}, clicks: {type: integer}}}
        referrers: {$ref: '#/components/schemas/Shares'}
        countries: {$ref: '#/components/schemas/Shares'}
        countriesSetUp: {type: boolean}
        browsers: {$ref: '#/components/schemas/Shares'}
        systems: {$ref: '#/components/schemas/Shares'}
        devices: {$ref: '#/components/schemas/Shares'}
        topLinks:
          type: array
          items:
            type: object
            required: [name, code, domain, shortUrl, clicks]
            properties: {name: {type: string}, code: {type: string}, domain: {type: string}, shortUrl: {type: string}, title: {type: [string, 'null']}, clicks: {type: integer}}
    ClickPage:
      type: object
      examples: [{next: null, items: [{time: '2030-01-31T09:00:00Z', bot: false, link: 6b2ed4f1a93c5e0d17f08a42, domain: s.example, code: menu, referrer: news.example, country: FR, browser: Chrome, system: Android, device: phone}]}]
      required: [items, next]
      properties:
        next: {type: [string, 'null']}
        items:
          type: array
          items:
            type: object
            required: [time, bot, link, domain, code, referrer, country, browser, system, device]
            properties:
              time: {type: string, format: date-time}
              bot: {type: boolean}
              link: {type: string}
              domain: {type: string}
              code: {type: string}
              referrer: {type: string}
              country: {type: string}
              browser: {type: string}
              system: {type: string}
              device: {type: string}
    ClickLog:
      type: object
      examples: [{backend: LOCAL, strategy: SINGLE}]
      properties:
        backend: {type: string, enum: [LOCAL, REMOTE, LOCAL-REMOTE]}
        strategy: {type: string, enum: [SINGLE, BATCH, SINGLE-AND-BATCH]}
        storage: {type: string, description: Another name for strategy, writeOnly: true}
    Time: {type: string, format: date-time}
    Next: {type: [string, 'null'], description: The next page's cursor. Null on the last page.}
    Role: {type: string, enum: [user, admin]}
    Password: {type: string, format: password, minLength: 8, maxLength: 1024}
    LinkStatus: {type: string, enum: [active, expired, used-up, blocked]}
    Problem:
      type: object
      examples: [{type: 'urn:tinyhop:problem:invalid-input', title: Invalid input, status: 422, detail: 'expiresAt: must be in the future', errors: [{field: expiresAt, message: must be in the future}]}]
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - urn:tinyhop:problem:bad-request
            - urn:tinyhop:problem:unauthenticated
            - urn:tinyhop:problem:bad-credentials
            - urn:tinyhop:problem:password-required
            - urn:tinyhop:problem:forbidden
            - urn:tinyhop:problem:wrong-password
            - urn:tinyhop:problem:sign-up-closed
            - urn:tinyhop:problem:not-found
            - urn:tinyhop:problem:method-not-allowed
            - urn:tinyhop:problem:not-acceptable
            - urn:tinyhop:problem:username-taken
            - urn:tinyhop:problem:alias-taken
            - urn:tinyhop:problem:conflict
            - urn:tinyhop:problem:used-up
            - urn:tinyhop:problem:blocked
            - urn:tinyhop:problem:expired
            - urn:tinyhop:problem:deleted
            - urn:tinyhop:problem:changed-meanwhile
            - urn:tinyhop:problem:too-large
            - urn:tinyhop:problem:unsupported-media-type
            - urn:tinyhop:problem:invalid-input
            - urn:tinyhop:problem:throttled
            - urn:tinyhop:problem:budget-spent
            - urn:tinyhop:problem:internal
            - urn:tinyhop:problem:unavailable
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors:
          type: array
          items:
            type: object
            properties:
              field: {type: string}
              message: {type: string}
        error: {type: [string, object], description: 'On the TinyURL routes, sign-up and sign-in'}
    SignIn:
      type: object
      required: [username, password]
      properties:
        username: {type: string, maxLength: 254}
        password: {$ref: '#/components/schemas/Password'}
    SignUp:
      type: object
      allOf: [{$ref: '#/components/schemas/SignIn'}]
      required: [name]
      properties:
        name: {type: string, maxLength: 200}
    SignedUp:
      type: object
      examples: [{id: 6b2ed4f1a93c5e0d17f08a42, name: Demo, username: demo}]
      required: [id, name, username]
      properties:
        id: {type: string}
        name: {type: string}
        username: {type: string}
    SignedIn:
      type: object
      examples: [{token: header.claims.signature, expiresAt: '2030-01-31T09:00:00Z', user: {_id: 6b2ed4f1a93c5e0d17f08a42, name: Demo, username: demo, role: user}}]
      required: [token, expiresAt, user]
      properties:
        token: {type: string}
        expiresAt: {$ref: '#/components/schemas/Time'}
        user:
          type: object
          properties: {_id: {type: string}, name: {type: string}, username: {type: string}, role: {$ref: '#/components/schemas/Role'}}
    Account:
      type: object
      examples: [&Account {id: 6b2ed4f1a93c5e0d17f08a42, name: Demo, username: demo, role: user, disabled: false, createdAt: '2030-01-31T09:00:00Z'}]
      required: [role, disabled, createdAt]
      allOf: [{$ref: '#/components/schemas/SignedUp'}]
      properties:
        role: {$ref: '#/components/schemas/Role'}
        disabled: {type: boolean}
        createdAt: {$ref: '#/components/schemas/Time'}
    AccountEdit:
      type: object
      properties:
        name: {type: string}
        password: {$ref: '#/components/schemas/Password'}
        currentPassword: {type: string, format: password, description: Needed with `password`}
    UserRequest:
      type: object
      allOf: [{$ref: '#/components/schemas/SignIn'}]
      properties:
        name: {type: string, maxLength: 200}
        role: {$ref: '#/components/schemas/Role'}
    UserEdit:
      type: object
      properties:
        name: {type: string}
        role: {$ref: '#/components/schemas/Role'}
        disabled: {type: boolean}
        password: {$ref: '#/components/schemas/Password'}
    KeyRequest:
      type: object
      required: [name, scope]
      properties:
        name: {type: string}
        scope: {type: string, enum: [read, write]}
        expiresAt: {type: [string, 'null'], format: date-time}
    Key:
      type: object
      examples: [&Key {id: 6b2ed4f1a93c5e0d17f08a42, name: Reports, scope: read, createdAt: '2030-01-31T09:00:00Z', expiresAt: null}]
      required: [id, createdAt]
      allOf: [{$ref: '#/components/schemas/KeyRequest'}]
      properties:
        id: {type: string}
        createdAt: {$ref: '#/components/schemas/Time'}
        key: {type: string, description: Only in the reply that makes the key}
    LinkFields:
      type: object
      properties:
        url: {type: string, description: The destination}
        private: {type: [boolean, 'null'], default: false}
        viewers: {type: [array, 'null'], items: {type: string}, description: Usernames that may follow a private link}
        expiresAt: {type: [string, 'null'], format: date-time}
        title: {type: [string, 'null'], maxLength: 500}
        tags: {type: [array, 'null'], maxItems: 50, items: {type: string, maxLength: 100}}
        password: {type: [string, 'null'], format: password, writeOnly: true}
        maxClicks: {type: [integer, 'null'], minimum: 1}
        redirectStatus: {type: [integer, 'null'], description: '301, 302, 307 or 308', default: 302}
        forwardQuery: {type: [boolean, 'null'], default: true}
    LinkRequest:
      type: object
      allOf: [{$ref: '#/components/schemas/LinkFields'}]
      required: [url]
      properties:
        alias: {type: string, maxLength: 100}
        domain: {type: string}
    Link:
      type: object
      examples: [&Link {id: 6b2ed4f1a93c5e0d17f08a42, code: menu, domain: s.example, shortUrl: 'https://s.example/menu', url: 'https://example.com/menu.pdf', title: Lunch, tags: [print], private: false, viewers: [], hasPassword: false, maxClicks: null, redirectStatus: 302, forwardQuery: true, status: active, createdAt: '2030-01-31T09:00:00Z', expiresAt: '2035-01-31T09:00:00Z', version: 1, clicks: 12, botClicks: 1}]
      allOf: [{$ref: '#/components/schemas/LinkFields'}]
      required: [id, code, domain, shortUrl, url, hasPassword, status, createdAt, version, clicks, botClicks]
      properties:
        id: {type: string}
        code: {type: string}
        domain: {type: string}
        url: {type: string}
        shortUrl: {type: string}
        hasPassword: {type: boolean}
        status: {$ref: '#/components/schemas/LinkStatus'}
        createdAt: {$ref: '#/components/schemas/Time'}
        version: {type: integer}
        clicks: {type: integer}
        botClicks: {type: integer}
    OwnedLink:
      type: object
      examples: [&OwnedLink {id: 6b2ed4f1a93c5e0d17f08a42, code: menu, domain: s.example, shortUrl: 'https://s.example/menu', url: 'https://example.com/menu.pdf', title: Lunch, tags: [print], private: false, viewers: [], hasPassword: false, maxClicks: null, redirectStatus: 302, forwardQuery: true, status: active, createdAt: '2030-01-31T09:00:00Z', expiresAt: '2035-01-31T09:00:00Z', version: 1, clicks: 12, botClicks: 1, owner: demo}]
      allOf: [{$ref: '#/components/schemas/Link'}]
      properties:
        owner: {type: [string, 'null'], description: The username}
    BulkReply:
      type: object
      examples: [{items: [*Link]}]
      required: [items]
      properties:
        items: {type: array, items: {anyOf: [{$ref: '#/components/schemas/Link'}, {$ref: '#/components/schemas/Problem'}]}}
    Change:
      type: object
      examples: [&Change {version: 2, at: '2030-01-31T09:00:00Z', by: demo, changes: [{field: title, from: null, to: Lunch}]}]
      required: [version, at, by, changes]
      properties:
        version: {type: integer}
        at: {$ref: '#/components/schemas/Time'}
        by: {type: string}
        changes:
          type: array
          items:
            type: object
            required: [field]
            properties:
              field: {type: string}
              from: {description: The old value}
              to: {description: The new value}
    DomainRedirects:
      type: object
      properties:
        rootRedirect: {type: [string, 'null']}
        notFoundRedirect: {type: [string, 'null']}
    Domain:
      type: object
      examples: [&Domain {host: go.example.com, default: false, rootRedirect: 'https://example.com/', notFoundRedirect: null}]
      required: [host, default]
      allOf: [{$ref: '#/components/schemas/DomainRedirects'}]
      properties:
        host: {type: string}
        default: {type: boolean}
    BlockedHost:
      type: object
      examples: [&BlockedHost {host: spam.example, blockedAt: '2030-01-31T09:00:00Z'}]
      required: [host, blockedAt]
      properties:
        host: {type: string}
        blockedAt: {$ref: '#/components/schemas/Time'}
    ThrottleKnobs:
      type: object
      properties:
        rps: {type: number}
        burst: {type: number}
        window: {type: integer, description: Seconds}
    Throttle:
      type: object
      examples: [&Throttle {name: create, suffix: null, per: account, rps: 10, burst: 2, window: 5, overridden: [rps, burst], capacity: 100, refill: 50, tokens: null}]
      required: [name, overridden]
      allOf: [{$ref: '#/components/schemas/ThrottleKnobs'}]
      properties:
        name: {type: string}
        suffix: {type: [string, 'null']}
        overridden: {type: array, items: {type: string}, description: The knobs that are set at this level}
        per: {type: string, enum: [address, username, account]}
        capacity: {type: [integer, 'null']}
        refill: {type: [integer, 'null'], description: Tokens that a window adds}
        tokens: {type: [integer, 'null'], description: What the suffix has left}
    BudgetKnobs:
      type: object
      properties:
        bytes: {type: integer}
        window: {type: integer, description: Seconds}
    Budget:
      type: object
      examples: [&Budget {name: writes, suffix: demo, bytes: 1000000, window: 3600, overridden: [bytes], used: 2048, resetsAt: '2030-01-31T09:00:00Z'}]
      required: [name, overridden]
      allOf: [{$ref: '#/components/schemas/BudgetKnobs'}]
      properties:
        name: {type: string}
        suffix: {type: [string, 'null']}
        overridden: {type: array, items: {type: string}, description: The knobs that are set at this level}
        used: {type: [integer, 'null'], description: The suffix's bytes in this window}
        resetsAt: {type: string, format: date-time}
    TinyUrlRequest:
      type: object
      allOf: [{$ref: '#/components/schemas/LinkRequest'}]
      properties:
        public: {type: [boolean, integer, string], description: '1 or true, 0 or false', default: true}
    TinyUrlCreated:
      type: object
      examples: [{tinyurl: q3ZxT0bLm, shortUrl: 'https://s.example/q3ZxT0bLm'}]
      required: [tinyurl, shortUrl]
      properties:
        tinyurl: {type: string}
        shortUrl: {type: string}
    TinyUrlRedirect:
      type: object
      examples: [{redirect: 'https://example.com/menu.pdf'}]
      required: [redirect]
      properties:
        redirect: {type: string}
    TinyUrlLinks:
      type: object
      examples: [{links: [{_id: 6b2ed4f1a93c5e0d17f08a42, hash: menu, link: 'https://example.com/menu.pdf', public: true, count: 12, createdAt: '2030-01-31T09:00:00Z'}]}]
      required: [links]
      properties:
        links:
          type: array
          items:
            type: object
            properties:
              _id: {type: string}
              hash: {type: string}
              link: {type: string}
              public: {type: boolean}
              count: {type: integer}
              createdAt: {$ref: '#/components/schemas/Time'}
    Health:
      type: object
      examples: [{status: UP}]
      required: [status]
      properties:
        status: {type: string, const: UP}
    AccountPage:
      type: object
      examples: [{items: [*Account], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Account'}}
        next: {$ref: '#/components/schemas/Next'}
    KeyPage:
      type: object
      examples: [{items: [*Key], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Key'}}
        next: {$ref: '#/components/schemas/Next'}
    LinkPage:
      type: object
      examples: [{items: [*Link], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Link'}}
        next: {$ref: '#/components/schemas/Next'}
    OwnedLinkPage:
      type: object
      examples: [{items: [*OwnedLink], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/OwnedLink'}}
        next: {$ref: '#/components/schemas/Next'}
    ChangePage:
      type: object
      examples: [{items: [*Change], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Change'}}
        next: {$ref: '#/components/schemas/Next'}
    DomainPage:
      type: object
      examples: [{items: [*Domain], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Domain'}}
        next: {$ref: '#/components/schemas/Next'}
    BlockedHostPage:
      type: object
      examples: [{items: [*BlockedHost], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/BlockedHost'}}
        next: {$ref: '#/components/schemas/Next'}
    ThrottlePage:
      type: object
      examples: [{items: [*Throttle], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Throttle'}}
        next: {$ref: '#/components/schemas/Next'}
    BudgetPage:
      type: object
      examples: [{items: [*Budget], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Budget'}}
        next: {$ref: '#/components/schemas/Next'}
