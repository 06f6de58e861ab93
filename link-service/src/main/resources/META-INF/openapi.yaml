# The routes of every service. RoutesTest holds this file to the code, and AccessWalkTest sends
# each example to a running stack. Clients are generated from it, so GeneratorRulesTest keeps its
# schemas named, flat and free of defaults.
openapi: 3.1.0
info:
  title: Tinyhop
  version: 3.0.0
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Each operation's `x-access` says who may call it.

    | `x-access` | Admits |
    |---|---|
    | `anyone` | every caller |
    | `account` | a token or an API key; a read-only key for `GET` alone |
    | `session` | a token |
    | `admin` | an admin's token |

    An operation with `x-team` can act for a team, by the parameter `team` or with a team's key, and
    `x-team` is the least role that it takes. To anyone outside the team it answers 404.

    A query parameter that a route under `/api` does not know gets a 422 that names it. `_` is
    let through, and the TinyURL routes, sign-up, sign-in and the provider's callback ignore any.
    Any route may answer 503 with `Retry-After` while the service's
    memory is taken. A later release may add fields to a reply, and problem types.

    A request with the header `Tinyhop-Account` gets 401 unless it is the caller's account id.
servers:
  - url: /
security:
  - bearer: []
  - cookie: []
tags:
  - name: Accounts
  - name: Teams
  - name: Links
  - name: Visits
  - name: Webhooks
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
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editMe
      summary: Change your name, password or mail address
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
      summary: Delete your account, and its links unless you hand them over
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AccountDeletion'}
            example: {currentPassword: choose-your-own}
      responses:
        '200': {$ref: '#/components/responses/Account'}
        '409':
          description: 'It is an admin or the last owner of a team, or a handover is running'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/brand:
    get:
      operationId: getBrand
      summary: Learn the brand of this host's sign-in page
      tags: [Accounts]
      x-access: anyone
      security: []
      responses:
        '200':
          description: The domain's own, or else the default domain's
          content: {application/json: {schema: {$ref: '#/components/schemas/SignInBrand'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/signin-options:
    get:
      operationId: getSignInOptions
      summary: Learn the ways to sign in here
      tags: [Accounts]
      x-access: anyone
      security: []
      responses:
        '200':
          description: The ways
          content: {application/json: {schema: {$ref: '#/components/schemas/SignInOptions'}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/oidc/login:
    get:
      operationId: beginSingleSignOn
      summary: Send a browser to the sign-in provider
      tags: [Accounts]
      x-access: anyone
      security: []
      parameters:
        - {name: next, in: query, description: 'The path on this host at which to end', schema: {type: string}}
        - {name: domain, in: query, description: 'Set by Tinyhop, coming from another short domain', schema: {type: string}}
        - {name: browser, in: query, description: 'Set with `domain`', schema: {type: string}}
        - {name: anyWay, in: query, description: 'Leads to the sign-in page, unless passwords are off', schema: {type: boolean}}
      responses:
        '303': {$ref: '#/components/responses/Onward'}
        default: {$ref: '#/components/responses/Problem'}
  /api/oidc/callback:
    get:
      operationId: returnFromProvider
      summary: Where the provider sends the browser back
      tags: [Accounts]
      x-access: anyone
      security: []
      parameters:
        - {name: state, in: query, description: 'From the provider', schema: {type: string}}
        - {name: code, in: query, description: 'From the provider', schema: {type: string}}
      responses:
        '303': {$ref: '#/components/responses/Onward'}
        default: {$ref: '#/components/responses/Problem'}
  /api/oidc/finish:
    get:
      operationId: finishSingleSignOn
      summary: Open the session on another short domain
      tags: [Accounts]
      x-access: anyone
      security: []
      parameters:
        - {name: code, in: query, description: 'Good once, in the browser that began', schema: {type: string}}
      responses:
        '303': {$ref: '#/components/responses/Onward'}
        default: {$ref: '#/components/responses/Problem'}
  /api/oidc/connect:
    post:
      operationId: connectSingleSignOn
      summary: Begin to tie your account to the provider
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Connection'}
            example: {currentPassword: choose-your-own}
      responses:
        '200':
          description: Where to send the browser
          content: {application/json: {schema: {$ref: '#/components/schemas/Address'}}}
        '409':
          description: Single sign-on is not set up
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/password-resets:
    post:
      operationId: askForPasswordReset
      summary: Ask for a mail with a link that resets a password
      tags: [Accounts]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ResetWish'}
            example: {username: demo}
      responses:
        '202': {description: The same whether or not the account exists}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/password-resets/{token}:
    parameters:
      - $ref: '#/components/parameters/token'
    post:
      operationId: resetPassword
      summary: 'Set a new password, which ends all sessions and keys'
      tags: [Accounts]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPassword'}
            example: {password: choose-your-own}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/email-confirmations/{token}:
    parameters:
      - $ref: '#/components/parameters/token'
    post:
      operationId: confirmEmail
      summary: Confirm a mail address
      tags: [Accounts]
      x-access: anyone
      security: []
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/second-factor:
    post:
      operationId: beginSecondFactor
      summary: Get the secret for an authenticator app
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SecondFactorProof'}
            example: {currentPassword: choose-your-own, code: '287082'}
      responses:
        '200':
          description: It is not on yet
          content: {application/json: {schema: {$ref: '#/components/schemas/SecondFactorSecret'}}}
        '409':
          description: It is not at that stage, or the account may not do without
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: turnOnSecondFactor
      summary: Turn the second factor on with its first code
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SecondFactorProof'}
            example: {currentPassword: choose-your-own, code: '287082'}
      responses:
        '200':
          description: Each works once in place of a code
          content: {application/json: {schema: {$ref: '#/components/schemas/RecoveryCodes'}}}
        '409':
          description: It is not at that stage, or the account may not do without
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: turnOffSecondFactor
      summary: Turn the second factor off
      tags: [Accounts]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SecondFactorProof'}
            example: {currentPassword: choose-your-own, code: '287082'}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: It is not at that stage, or the account may not do without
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
      x-team: owner
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: Your keys, without their secrets
          content: {application/json: {schema: {$ref: '#/components/schemas/KeyPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createKey
      summary: Make an API key
      tags: [Accounts]
      x-access: session
      x-team: owner
      parameters:
        - $ref: '#/components/parameters/team'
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
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/keys/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a42}
    delete:
      operationId: revokeKey
      summary: Revoke an API key
      tags: [Accounts]
      x-access: session
      x-team: owner
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links:
    get:
      operationId: listLinks
      summary: List, search or sort your links
      tags: [Links]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/q'
        - $ref: '#/components/parameters/tag'
        - $ref: '#/components/parameters/onDomain'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - {name: recentDays, in: query, description: 'Gives each link `recentClicks`, with a `limit` of up to 100', schema: {type: integer, minimum: 1, maximum: 31}}
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/team'
        - $ref: '#/components/parameters/expiresBefore'
        - {name: sort, in: query, description: 'The order by clicks may be a minute old', schema: {type: string, enum: [created, clicks, title, code]}}
        - {name: order, in: query, description: 'Ascending for title and code if absent, and else descending', schema: {type: string, enum: [asc, desc]}}
        - {name: broken, in: query, description: Whether its destination keeps failing, schema: {type: boolean}}
      responses:
        '200':
          description: A page of links. It may hold fewer than `limit` although `next` is set.
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createLink
      summary: Make a link, or get the same one back
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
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
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/bulk:
    post:
      operationId: createLinks
      summary: Make many links, from a body of up to 20 MB
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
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
        '404': {$ref: '#/components/responses/NotFound'}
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
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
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
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LinkEdit'}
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
        '409':
          description: The alias is taken
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteLink
      summary: Delete a link
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - $ref: '#/components/parameters/team'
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
  /api/links/{code}/restore:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    post:
      operationId: restoreLink
      summary: Undo a delete
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200': {$ref: '#/components/responses/Link'}
        '409':
          description: It is not deleted, or its purge has begun
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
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
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: A page of changes
          content: {application/json: {schema: {$ref: '#/components/schemas/ChangePage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/links/{code}/destination:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    get:
      operationId: tryVisitor
      summary: See where the rules send a visitor
      tags: [Links]
      x-access: account
      x-team: viewer
      parameters: &TriedVisitor
        - {name: system, in: query, description: 'Such as iOS', schema: {type: string}}
        - {name: device, in: query, description: 'Such as phone', schema: {type: string}}
        - {name: browser, in: query, description: 'Such as Safari', schema: {type: string}}
        - {name: country, in: query, description: 'Two letters', schema: {type: string}}
        - {name: language, in: query, description: 'Such as de-AT', schema: {type: string}}
        - {name: address, in: query, description: 'An IP address', schema: {type: string}}
        - {name: query, in: query, description: 'Such as a=1&b=2', schema: {type: string}}
        - {name: at, in: query, description: 'An RFC 3339 time; now if absent', schema: {type: string}}
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The rule that wins
          content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: tryRules
      summary: See where rules that are not saved would send a visitor
      tags: [Links]
      x-access: account
      x-team: editor
      parameters: *TriedVisitor
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DraftRules'}
            example: {rules: [{when: {systems: [iOS]}, url: 'https://example.com/ios'}]}
      responses:
        '200':
          description: The rule that wins
          content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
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
      x-team: viewer
      parameters:
        - {name: format, in: query, description: 'The image format', schema: {type: string, enum: [svg, png], default: svg}}
        - $ref: '#/components/parameters/qrSize'
        - $ref: '#/components/parameters/team'
        - $ref: '#/components/parameters/qrColor'
        - $ref: '#/components/parameters/qrBackground'
        - $ref: '#/components/parameters/qrMargin'
        - $ref: '#/components/parameters/qrLevel'
        - $ref: '#/components/parameters/qrLogo'
      responses:
        '200':
          description: The image, as `image/svg+xml` or `image/png`
          content:
            # Never the reply's own type. Some generators return bytes for no other.
            application/octet-stream: {schema: {type: string, format: binary}}
            image/svg+xml: {schema: {type: string, format: binary}}
            image/png: {schema: {type: string, format: binary}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tags:
    get:
      operationId: listTags
      summary: List your tags, by name
      tags: [Links]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: A page of tags
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tags/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}, example: print}
    patch:
      operationId: renameTag
      summary: Rename a tag, or merge it into another
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TagEdit'}
            example: {name: printed}
      responses:
        '200':
          description: The new name, and how many links were changed
          content: {application/json: {schema: {$ref: '#/components/schemas/Tag'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteTag
      summary: Take a tag off every link
      tags: [Links]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/domains:
    get:
      operationId: listDomains
      summary: List the domains that links can use
      tags: [Links]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The domains
          content: {application/json: {schema: {$ref: '#/components/schemas/DomainPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /{code}:
    parameters:
      - $ref: '#/components/parameters/code'
    get:
      operationId: visit
      summary: Follow a link
      description: A code with `+` after it gives a page that shows where an open link leads.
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
          description: The link is expired, disabled, deleted, used up or blocked
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: unlock
      summary: Send a link's password from its form
      description: A 307 or 308 link passes any other POST on to its destination.
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/PasswordForm'}
            example: {password: choose-your-own}
      responses:
        '303': {$ref: '#/components/responses/Redirect'}
        '403':
          description: The password is wrong
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: visitWithPut
      summary: Pass a PUT on through a 307 or 308 link
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      responses:
        '307': {$ref: '#/components/responses/Redirect'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: visitWithPatch
      summary: Pass a PATCH on through a 307 or 308 link
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      responses:
        '307': {$ref: '#/components/responses/Redirect'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: visitWithDelete
      summary: Pass a DELETE on through a 307 or 308 link
      tags: [Visits]
      x-access: anyone
      security: [{}, {bearer: []}]
      responses:
        '307': {$ref: '#/components/responses/Redirect'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    options:
      operationId: describeLink
      summary: Ask what a link takes, as a browser's preflight does
      tags: [Visits]
      x-access: anyone
      security: []
      responses:
        '204': {description: '`Allow` lists the methods. A public link is open to pages of any origin.'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tinyurl/create:
    post:
      operationId: tinyUrlCreate
      summary: Make a link
      tags: [TinyURL]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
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
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/tinyurl/userlinks:
    get:
      operationId: tinyUrlList
      summary: List your newest 1,000 links
      tags: [TinyURL]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The links
          content: {application/json: {schema: {$ref: '#/components/schemas/TinyUrlLinks'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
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
  /api/links/{code}/clicks:
    parameters:
      - $ref: '#/components/parameters/code'
      - $ref: '#/components/parameters/domain'
    delete:
      operationId: eraseClicks
      summary: Erase a link's clicks
      tags: [Statistics]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '202':
          description: Its totals and statistics are gone, and its log is being erased
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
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
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/interval'
        - $ref: '#/components/parameters/team'
        - $ref: '#/components/parameters/statisticsFormat'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/excel'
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
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/interval'
        - $ref: '#/components/parameters/team'
        - {name: tag, in: query, description: Only the links that have this tag now, schema: {type: string}}
        - {name: domain, in: query, description: Only the links on this domain, schema: {type: string}}
        - $ref: '#/components/parameters/statisticsFormat'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/excel'
      responses:
        '200':
          description: The statistics, with the top links
          content: {application/json: {schema: {$ref: '#/components/schemas/Statistics'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/clicks:
    get:
      operationId: listClicks
      summary: Read the click log, oldest first
      tags: [Statistics]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/domain'
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - {name: code, in: query, description: 'Only this link', schema: {type: string}}
        - {name: format, in: query, schema: {type: string, enum: [json, csv]}}
        - $ref: '#/components/parameters/excel'
        - $ref: '#/components/parameters/team'
        - {name: order, in: query, description: desc lists the newest first, schema: {type: string, enum: [asc, desc], default: asc}}
      responses:
        '200':
          description: A page of clicks, or all of them as CSV
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickPage'}}, text/csv: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/me/click-log:
    get:
      operationId: getClickLog
      summary: Show where the click log is kept
      tags: [Statistics]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The choice in force
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickLog'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: chooseClickLog
      summary: Choose where the click log is kept
      tags: [Statistics]
      x-access: session
      x-team: owner
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ClickLogChoice'}
            example: {backend: LOCAL, strategy: SINGLE}
      responses:
        '200':
          description: The new choice
          content: {application/json: {schema: {$ref: '#/components/schemas/ClickLog'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports:
    get:
      operationId: listImports
      summary: List the week's imports, newest first
      tags: [Import and export]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: Reports, whose `problems` are left empty
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: startImport
      summary: Import another shortener's export, a spreadsheet or a list of URLs
      description: A parameter `column.NAME=FIELD` sets what a column means, and the field `ignore` leaves it out.
      tags: [Import and export]
      x-access: account
      x-team: editor
      parameters: &ImportOptions
        - {name: dryRun, in: query, description: 'Report, and write nothing', schema: {type: boolean, default: false}}
        - {name: dateOrder, in: query, description: For dates such as 01/02/2026, schema: {type: string, enum: [dmy, mdy]}}
        - {$ref: '#/components/parameters/tz'}
        - {name: charset, in: query, schema: {type: string, default: UTF-8}}
        - {name: name, in: query, description: What the list of imports calls the file, schema: {type: string}}
        - $ref: '#/components/parameters/team'
        - {name: sheet, in: query, description: 'Which of a workbook''s sheets, where several hold links', schema: {type: string}}
        - {name: separator, in: query, description: '`none` for a list of URLs', schema: {type: string, enum: [comma, semicolon, tab, bar, none]}}
        - {name: table, in: query, description: 'Which of a dump''s installations', schema: {type: string}}
        - {name: hiddenRows, in: query, description: 'For a sheet''s hidden and filtered rows', schema: {type: string, enum: [import, skip]}}
        - {name: hyperlinks, in: query, description: For cells that show one URL and link to another, schema: {type: string, enum: [text, target]}}
        - {name: domain, in: query, description: 'Takes the rows that name no domain, or one that is not set up', schema: {type: string}}
        - {name: private, in: query, description: Makes every link private, schema: {type: boolean}}
        - {name: tag, in: query, description: Tags for every link, schema: {type: array, items: {type: string}}}
        - {name: owners, in: query, description: 'For an admin: each link goes to the account that its row names', schema: {type: string, enum: [keep]}}
      requestBody:
        required: true
        description: The file, of up to 1 GB. Any media type will do, except multipart.
        content:
          # Text leads: given a binary body, one of openapi-generator's clients sends the file's name.
          text/plain:
            schema: {type: string}
            example: "Long URL,Title\nhttps://example.com/spring,Spring sale\n"
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        '202':
          description: The import has begun
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportStarted'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports/pull:
    post:
      operationId: startPull
      summary: Import from a running Shlink, YOURLS or Kutt
      tags: [Import and export]
      x-access: account
      x-team: editor
      parameters: *ImportOptions
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Pull'}
            example: {source: shlink, url: 'https://old.example.com', key: the-key-of-that-server}
      responses:
        '202':
          description: The import has begun
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportStarted'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports/{id}/result:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2f32e9f09546817216ba1a}
    get:
      operationId: getImportResult
      summary: Download an import's own rows, with their short links
      tags: [Import and export]
      x-access: account
      x-team: viewer
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, xlsx], default: csv}}
        - $ref: '#/components/parameters/excel'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The table, with `shortUrl` and `problem` added and passwords left blank
          content: {application/octet-stream: {schema: {type: string, format: binary}}, text/csv: {schema: {type: string, format: binary}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: The import is not done, was a dry run, or had no links
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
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
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The report so far
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/imports/{id}/rejected:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2f32e9f09546817216ba1a}
    get:
      operationId: getRejectedRows
      summary: Download the rows that an import rejected
      tags: [Import and export]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/excel'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The rows and their reasons, as `text/csv` that can be imported again
          content: {application/octet-stream: {schema: {type: string, format: binary}}, text/csv: {schema: {type: string, format: binary}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/export:
    get:
      operationId: exportLinks
      summary: Download all your links
      tags: [Import and export]
      x-access: account
      x-team: viewer
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, jsonl, qr], default: csv}}
        - $ref: '#/components/parameters/excel'
        - $ref: '#/components/parameters/team'
        - {name: tag, in: query, description: Only the links that have this tag now, schema: {type: string}}
        - {name: domain, in: query, description: Only the links on this domain, schema: {type: string}}
        - {name: link, in: query, description: 'Only these, each as `domain/code`', schema: {type: array, items: {type: string}}}
        - {name: image, in: query, description: 'Of QR codes. A PNG has up to 1,024 pixels here', schema: {type: string, enum: [svg, png]}}
        - $ref: '#/components/parameters/qrSize'
        - $ref: '#/components/parameters/qrColor'
        - $ref: '#/components/parameters/qrBackground'
        - $ref: '#/components/parameters/qrMargin'
        - $ref: '#/components/parameters/qrLevel'
        - $ref: '#/components/parameters/qrLogo'
      responses:
        '200':
          description: A file that an import takes back, as `text/csv` or `application/x-ndjson`; or a ZIP of up to 5,000 QR codes
          content:
            # As for QR codes.
            application/octet-stream: {schema: {type: string, format: binary}}
            application/zip: {schema: {type: string, format: binary}}
            text/csv: {schema: {type: string, format: binary}}
            application/x-ndjson: {schema: {type: string, format: binary}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams:
    get:
      operationId: listTeams
      summary: List your teams
      tags: [Teams]
      x-access: account
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of teams
          content: {application/json: {schema: {$ref: '#/components/schemas/TeamPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createTeam
      summary: 'Make a team, and be its owner'
      tags: [Teams]
      x-access: session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TeamRequest'}
            example: {name: Marketing}
      responses:
        '201': {$ref: '#/components/responses/Team'}
        '409':
          description: You have made as many as you may
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams/{id}:
    parameters:
      - $ref: '#/components/parameters/teamId'
    get:
      operationId: getTeam
      summary: Read a team
      tags: [Teams]
      x-access: account
      x-team: viewer
      responses:
        '200': {$ref: '#/components/responses/Team'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editTeam
      summary: 'Rename a team, or as an admin tie it to a group'
      tags: [Teams]
      x-access: session
      x-team: owner
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TeamEdit'}
            example: {name: Campaigns}
      responses:
        '200': {$ref: '#/components/responses/Team'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteTeam
      summary: 'Delete a team, with its keys'
      tags: [Teams]
      x-access: session
      x-team: owner
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Farewell'}
            example: {}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: 'It has links and no `handOverTo`, or a handover is running'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams/{id}/members:
    parameters:
      - $ref: '#/components/parameters/teamId'
    get:
      operationId: listMembers
      summary: 'List a team''s members'
      tags: [Teams]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of members
          content: {application/json: {schema: {$ref: '#/components/schemas/MemberPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams/{id}/members/{username}:
    parameters:
      - $ref: '#/components/parameters/teamId'
      - $ref: '#/components/parameters/username'
    put:
      operationId: putMember
      summary: 'Change a member''s role, or as an admin add someone'
      tags: [Teams]
      x-access: session
      x-team: owner
      parameters:
        - {name: If-None-Match, in: header, description: '`*` only adds, and leaves a member as they are', schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MemberRole'}
            example: {role: editor}
      responses:
        '200':
          description: The member
          content: {application/json: {schema: {$ref: '#/components/schemas/Member'}}}
        '412':
          description: With `If-None-Match`, they are a member
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '409':
          description: That would leave the team with no owner
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeMember
      summary: Remove a member. Any member may name themselves.
      tags: [Teams]
      x-access: session
      x-team: owner
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: That would leave the team with no owner
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams/{id}/invitations:
    parameters:
      - $ref: '#/components/parameters/teamId'
    get:
      operationId: listInvitations
      summary: List the open invitations
      tags: [Teams]
      x-access: session
      x-team: owner
      responses:
        '200':
          description: 'The invitations, without their tokens'
          content: {application/json: {schema: {$ref: '#/components/schemas/InvitationPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: invite
      summary: 'Make an invitation that is good once, for a week'
      tags: [Teams]
      x-access: session
      x-team: owner
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/InvitationRequest'}
            example: {role: editor}
      responses:
        '201':
          description: The invitation. Its token is shown this once.
          content: {application/json: {schema: {$ref: '#/components/schemas/Invitation'}}}
        '409':
          description: The team has 200 open ones
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/teams/{id}/invitations/{invitation}:
    parameters:
      - $ref: '#/components/parameters/teamId'
      - {name: invitation, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a44}
    delete:
      operationId: revokeInvitation
      summary: Revoke an invitation
      tags: [Teams]
      x-access: session
      x-team: owner
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/invitations/{token}:
    parameters:
      - $ref: '#/components/parameters/token'
    get:
      operationId: getOffer
      summary: See what an invitation offers
      tags: [Teams]
      x-access: anyone
      security: []
      responses:
        '200':
          description: The offer
          content: {application/json: {schema: {$ref: '#/components/schemas/Offer'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: acceptInvitation
      summary: 'Join, as the account that is signed in or as a new one'
      tags: [Teams]
      x-access: anyone
      security: [{}, {bearer: []}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Newcomer'}
            example: {name: Demo, username: demo, password: choose-your-own}
      responses:
        '200': {$ref: '#/components/responses/Team'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403':
          description: This invitation cannot make an account
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: The username is taken
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/transfers:
    post:
      operationId: startTransfer
      summary: Hand links over to a team in which you may write
      tags: [Teams]
      x-access: account
      x-team: owner
      parameters:
        - $ref: '#/components/parameters/domain'
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TransferRequest'}
            example: {to: {team: 6b2ed4f1a93c5e0d17f08a45}, all: true}
      responses:
        '202':
          description: The handover has begun
          content: {application/json: {schema: {$ref: '#/components/schemas/TransferStarted'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: Another handover of these links is running
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/transfers/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2f32e9f09546817216ba1b}
    get:
      operationId: getTransfer
      summary: 'Read a handover''s progress'
      tags: [Teams]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: The progress
          content: {application/json: {schema: {$ref: '#/components/schemas/Transfer'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/audit:
    get:
      operationId: getAudit
      summary: 'Read your audit log, newest first'
      tags: [Teams]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
        - {name: by, in: query, description: 'A username', schema: {type: string}}
        - {name: action, in: query, description: 'Such as link.created', schema: {type: string}}
        - {name: subject, in: query, description: 'Any part of it', schema: {type: string}}
        - {name: from, in: query, description: 'An RFC 3339 time, or a date', schema: {type: string}}
        - {name: to, in: query, description: 'An RFC 3339 time, or the last date', schema: {type: string}}
        - {name: format, in: query, description: '`csv` gives every entry that matches', schema: {type: string}}
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/excel'
      responses:
        '200':
          description: A page of entries
          content: {application/json: {schema: {$ref: '#/components/schemas/AuditEntryPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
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
        - {name: q, in: query, description: Part of a username or a name, schema: {type: string, maxLength: 254}}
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
      summary: Delete an account, and its links unless you hand them over
      tags: [Operators]
      x-access: admin
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Farewell'}
            example: {}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: 'It is your own, it is the last owner of a team, or a handover is running'
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/users/{username}/transfers:
    parameters:
      - $ref: '#/components/parameters/username'
    post:
      operationId: transferAccount
      summary: 'Hand all of an account''s links to anyone'
      tags: [Operators]
      x-access: admin
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AccountTransfer'}
            example: {to: {team: 6b2ed4f1a93c5e0d17f08a45}}
      responses:
        '202':
          description: The handover has begun
          content: {application/json: {schema: {$ref: '#/components/schemas/TransferStarted'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: Another handover of these links is running
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/teams:
    get:
      operationId: listAllTeams
      summary: List every team
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of teams
          content: {application/json: {schema: {$ref: '#/components/schemas/TeamPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/audit:
    get:
      operationId: getWholeAudit
      summary: 'Read the installation''s audit log, newest first'
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - {name: by, in: query, description: 'A username', schema: {type: string}}
        - {name: action, in: query, description: 'Such as link.created', schema: {type: string}}
        - {name: subject, in: query, description: 'Any part of it', schema: {type: string}}
        - {name: from, in: query, description: 'An RFC 3339 time, or a date', schema: {type: string}}
        - {name: to, in: query, description: 'An RFC 3339 time, or the last date', schema: {type: string}}
        - {name: format, in: query, description: '`csv` gives every entry that matches', schema: {type: string}}
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/excel'
      responses:
        '200':
          description: A page of entries
          content: {application/json: {schema: {$ref: '#/components/schemas/AuditEntryPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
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
        - $ref: '#/components/parameters/expiresBefore'
      responses:
        '200':
          description: A page of links. It may hold fewer than `limit` although `next` is set.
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
      summary: Lift an admin's block of a link. It opens unless a host blocks it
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
      summary: Lift the block on a host. Its links open unless they have another reason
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
      summary: Add a domain, or change it
      tags: [Operators]
      x-access: admin
      parameters:
        - {name: If-None-Match, in: header, description: '`*` only adds, and leaves a domain that exists as it is', schema: {type: string}}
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
        '412':
          description: With `If-None-Match`, the domain exists
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '409':
          description: Some codes differ only in letter case
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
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
  /api/admin/domains/{host}/missed:
    parameters:
      - $ref: '#/components/parameters/host'
    get:
      operationId: listMissedCodes
      summary: List the unknown codes most asked for in the last 30 days
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: At most 100
          content: {application/json: {schema: {$ref: '#/components/schemas/MissedPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/domains/{host}/pages/{page}:
    parameters:
      - $ref: '#/components/parameters/host'
      - {name: page, in: path, required: true, schema: {type: string, enum: [unknown, expired, disabled, used-up, deleted, blocked, password, wrong-password, sign-in, not-shared, withheld, preview, report, reported, throttled, unavailable, refused]}, example: expired}
    get:
      operationId: previewPage
      summary: Preview a visitor's page, with a brand that need not be saved
      tags: [Operators]
      x-access: admin
      parameters:
        - {name: language, in: query, schema: {type: string}}
        - {name: name, in: query, schema: {type: string}}
        - {name: color, in: query, schema: {type: string}}
        - {name: imprintUrl, in: query, schema: {type: string}}
        - {name: privacyUrl, in: query, schema: {type: string}}
        - {name: contact, in: query, schema: {type: string}}
      responses:
        '200':
          description: The page
          content: {text/html: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/domains/{host}/certificate:
    parameters:
      - {name: host, in: path, required: true, schema: {type: string}, example: go.example.com}
    post:
      operationId: retryCertificate
      summary: Try a failed certificate again, 15 minutes after the last try at the latest
      tags: [Operators]
      x-access: admin
      parameters:
        - {name: renew, in: query, description: 'Replace a valid one too, with a new key', schema: {type: boolean}}
      responses:
        '200':
          description: How it stands
          content: {application/json: {schema: {$ref: '#/components/schemas/Certificate'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/admin/domains/{host}/files/{name}:
    parameters:
      - $ref: '#/components/parameters/host'
      - {name: name, in: path, required: true, description: 'robots.txt, favicon.ico, logo, apple-app-site-association or assetlinks.json', schema: {type: string}, example: robots.txt}
    put:
      operationId: putDomainFile
      summary: Give a domain a file
      tags: [Operators]
      x-access: admin
      requestBody:
        required: true
        description: The file itself, of up to 256 KB
        content:
          text/plain:
            schema: {type: string}
            example: "User-agent: *\nDisallow: /\n"
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteDomainFile
      summary: Remove a domain's file
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '422': {$ref: '#/components/responses/Invalid'}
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
  /api/admin/overrides:
    get:
      operationId: listOverrides
      summary: List the knobs that are set for one account, username or address
      tags: [Limits]
      x-access: admin
      responses:
        '200':
          description: Up to 1,000 for each throttle and budget
          content: {application/json: {schema: {$ref: '#/components/schemas/LimitOverridePage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/version:
    get:
      operationId: getVersion
      summary: Tell which Tinyhop is running
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: The version, and the commit that it was built from
          content: {application/json: {schema: {$ref: '#/components/schemas/Version'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}
  /api/directory:
    get:
      operationId: listDirectory
      summary: List the links of a staff domain that you may follow
      tags: [Links]
      x-access: account
      parameters:
        - {name: domain, in: query, description: 'A domain for staff', schema: {type: string}}
        - {name: q, in: query, description: 'Words to search for', schema: {type: string}}
        - {name: near, in: query, description: 'Gives the five whose codes are most like this one', schema: {type: string}}
      responses:
        '200':
          description: Up to 100, the most used first
          content: {application/json: {schema: {$ref: '#/components/schemas/DirectoryPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/directory/opensearch:
    get:
      operationId: getOpenSearch
      summary: Describe a domain as a search engine for browsers
      tags: [Links]
      x-access: anyone
      security: []
      parameters:
        - {name: domain, in: query, description: 'The default one if absent', schema: {type: string}}
      responses:
        '200':
          description: An OpenSearch description
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/reports:
    post:
      operationId: reportLink
      summary: Tell the admins of a bad link
      tags: [Links]
      x-access: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewReport'}
            example: {shortUrl: 'https://s.example/menu', reason: It asks for my password.}
      responses:
        '202':
          description: Whether or not there is such a link
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/reports:
    get:
      operationId: listReports
      summary: List what visitors have reported
      tags: [Operators]
      x-access: admin
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: Up to 100, newest first
          content: {application/json: {schema: {$ref: '#/components/schemas/ReportPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/reports/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2f32e9f09546817216ba1a}
    delete:
      operationId: dismissReport
      summary: Dismiss a report
      tags: [Operators]
      x-access: admin
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/admin/users/{username}/holdings:
    parameters:
      - $ref: '#/components/parameters/username'
    get:
      operationId: getHoldings
      summary: List all that a person has
      tags: [Operators]
      x-access: admin
      responses:
        '200':
          description: Each list has up to 1,000
          content: {application/json: {schema: {$ref: '#/components/schemas/Holdings'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /api/features:
    get:
      operationId: getFeatures
      summary: Tell what the installation has set up
      tags: [Operators]
      x-access: account
      responses:
        '200':
          description: Each is true where it can be used
          content: {application/json: {schema: {$ref: '#/components/schemas/Features'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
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
  /api/health/all:
    get:
      operationId: getFullHealth
      summary: Say whether links redirect and their clicks are counted
      tags: [Service]
      x-access: anyone
      security: []
      responses:
        '200':
          description: They do and are
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        '503':
          description: The detail says what is down
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/Problem'}

  /api/shares:
    post:
      operationId: shareStatistics
      summary: Share a link's or a tag's statistics
      tags: [Statistics]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewSharedPage'}
            example: {tag: print}
      responses:
        '201':
          description: Its secret address
          content: {application/json: {schema: {$ref: '#/components/schemas/SharedPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listShares
      summary: List what is shared
      tags: [Statistics]
      x-access: account
      x-team: viewer
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: All of it
          content: {application/json: {schema: {$ref: '#/components/schemas/SharedPages'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/shares/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    patch:
      operationId: changeShare
      summary: Pause or resume a shared page
      tags: [Statistics]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SharedPageEdit'}
            example: {paused: false}
      responses:
        '200':
          description: As it is now
          content: {application/json: {schema: {$ref: '#/components/schemas/SharedPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: revokeShare
      summary: Stop sharing
      tags: [Statistics]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/shared/{token}:
    parameters:
      - {name: token, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    get:
      operationId: getSharedStatistics
      summary: Read shared statistics
      tags: [Statistics]
      x-access: anyone
      security: []
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/tz'
        - $ref: '#/components/parameters/interval'
        - $ref: '#/components/parameters/statisticsFormat'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/excel'
      responses:
        '200':
          description: The statistics
          content: {application/json: {schema: {$ref: '#/components/schemas/Statistics'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks:
    post:
      operationId: createWebhook
      summary: Add a webhook
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookRequest'}
            example: {url: 'https://hooks.example.com/tinyhop', events: [link.broken]}
      responses:
        '201':
          description: With its secret
          content: {application/json: {schema: {$ref: '#/components/schemas/Webhook'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: listWebhooks
      summary: List the webhooks
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: All of them
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    patch:
      operationId: changeWebhook
      summary: Change a webhook's address or events, or pause or resume it
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookEdit'}
            example: {events: [link.expiring]}
      responses:
        '200':
          description: As it is now
          content: {application/json: {schema: {$ref: '#/components/schemas/Webhook'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteWebhook
      summary: Delete a webhook
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks/{id}/deliveries:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    get:
      operationId: listDeliveries
      summary: List its recent deliveries
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/team'
      responses:
        '200':
          description: Newest first
          content: {application/json: {schema: {$ref: '#/components/schemas/DeliveryPage'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks/{id}/deliveries/{delivery}/retry:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
      - {name: delivery, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    post:
      operationId: retryDelivery
      summary: Try one delivery again now
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: The webhook is paused
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks/{id}/retry:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    post:
      operationId: retryDeliveries
      summary: Try all that have failed again now
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '204': {$ref: '#/components/responses/Done'}
        '409':
          description: The webhook is paused
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

  /api/webhooks/{id}/test:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a47}
    post:
      operationId: testWebhook
      summary: Send it a webhook.test event
      tags: [Webhooks]
      x-access: account
      x-team: editor
      parameters:
        - $ref: '#/components/parameters/team'
      responses:
        '201':
          description: The delivery
          content: {application/json: {schema: {$ref: '#/components/schemas/Delivery'}}}
        '409':
          description: The webhook is paused
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        '401': {$ref: '#/components/responses/Unauthenticated'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    cookie: {type: apiKey, in: cookie, name: tinyhop_session, description: A token that writes only from Tinyhop's own pages}
    bearer: {type: http, scheme: bearer, description: A token from sign-in or an API key}

  parameters:
    from: {name: from, in: query, description: 'An RFC 3339 time, or a date', schema: {type: string}}
    to: {name: to, in: query, description: 'A time, which is left out, or a date, which is included', schema: {type: string}}
    tz: {name: tz, in: query, description: 'A time zone, such as Europe/Paris', schema: {type: string, default: UTC}}
    interval: {name: interval, in: query, schema: {type: string, enum: [hour, day, week, month], default: day}}
    # The replies list no text/csv, which would make a generated client's result a text or an object.
    statisticsFormat: {name: format, in: query, description: 'With `csv` the reply is `text/csv`', schema: {type: string, enum: [json, csv]}}
    table: {name: table, in: query, description: 'Only this part of the CSV: `series`, `topLinks`, or a breakdown such as `referrers`', schema: {type: string}}
    qrSize: {name: size, in: query, description: 'Width and height in pixels', schema: {type: integer, minimum: 64, maximum: 4096, default: 512}}
    qrColor: {name: color, in: query, description: 'Six hex digits', schema: {type: string}}
    qrBackground: {name: background, in: query, description: 'Six hex digits, of a much lighter colour', schema: {type: string}}
    qrMargin: {name: margin, in: query, description: 'In modules; 4 if absent', schema: {type: integer, minimum: 0, maximum: 16}}
    qrLevel: {name: level, in: query, description: 'Error correction: M if absent, or H with a logo', schema: {type: string, enum: [L, M, Q, H]}}
    qrLogo: {name: logo, in: query, description: 'Draws the domain''s logo, at a size of up to 2048', schema: {type: boolean}}
    code: {name: code, in: path, required: true, schema: {type: string}, example: q3ZxT0bLm}
    host: {name: host, in: path, required: true, schema: {type: string}, example: go.example.com}
    domain: {name: domain, in: query, description: The link's domain if not the default, schema: {type: string}}
    q: {name: q, in: query, description: 'Words or prefixes of the code, destination or title', schema: {type: string}}
    tag: {name: tag, in: query, description: Tags that a link must all have, schema: {type: array, items: {type: string}}}
    onDomain: {name: domain, in: query, description: Only links on this domain, schema: {type: string}}
    status: {name: status, in: query, schema: {$ref: '#/components/schemas/LinkStatus'}}
    expiresBefore: {name: expiresBefore, in: query, description: 'An RFC 3339 time, or a date', schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The `next` of the page before, schema: {type: string}}
    suffix: {name: suffix, in: query, description: One username or address. Absent means all., schema: {type: string}}
    team: {name: team, in: query, description: Acts for the team with this id, schema: {type: string}}
    teamId: {name: id, in: path, required: true, schema: {type: string}, example: 6b2ed4f1a93c5e0d17f08a43}
    username: {name: username, in: path, required: true, schema: {type: string}, example: demo}
    token: {name: token, in: path, required: true, description: What follows the `#` of the link, schema: {type: string}, example: from-the-link}
    excel: {name: excel, in: query, description: 'Starts a CSV with a byte-order mark, for Excel', schema: {type: boolean, default: false}}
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
    Team:
      description: The team
      content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}
    Onward:
      description: On to the next step, or to the console's sign-in page with `refused` and the cause
      headers:
        Location: {schema: {type: string}}
    Redirect:
      description: On to the destination. A link's `redirectStatus` replaces a 302.
      headers:
        Location: {schema: {type: string}}
    Problem:
      description: |
        A refusal or a fault: 401 without valid credentials, 403 when `x-access` rules them out,
        404 for what is missing or someone else's, 422 for invalid input, 429 past a throttle or
        a budget, 502 to 504 while a server is down, and 503 while the service's memory is taken.
      headers:
        Retry-After: {description: 'Seconds to wait, with 429 and 502 to 504', schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    Import:
      type: object
      examples: [&Import {id: 6b2ed4f1a93c5e0d17f08a42, name: links.csv, createdAt: '2030-01-31T09:00:00Z', state: done, dryRun: false, totalRows: 2, rows: 2, imported: 1, unchanged: 0, rejected: 1, waitingForBudget: false, unlistedProblems: 0, problems: [{row: 3, message: 'url: is required', rejected: true}]}]
      required: [id, createdAt, state, dryRun, totalRows, rows, imported, unchanged, rejected, waitingForBudget, problems, unlistedProblems]
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        createdAt: {$ref: '#/components/schemas/Time'}
        state: {type: string, enum: [running, done, failed]}
        dryRun: {type: boolean}
        totalRows: {type: [integer, 'null'], format: int64, description: Null until the file has been read through}
        rows: {type: integer, format: int64, description: The rows that have been dealt with}
        imported: {type: integer, format: int64}
        unchanged: {type: integer, format: int64}
        rejected: {type: integer, format: int64}
        skipped: {type: integer, format: int64, description: 'Rows that are no link, such as a title or a sum'}
        withoutOwner: {type: integer, format: int64, description: 'With `owners=keep`, the links whose owner has no account'}
        visits: {type: integer, format: int64, description: The past visits that came in}
        totalVisits: {type: integer, format: int64, description: The past visits that the source has}
        readVisits: {type: integer, format: int64, description: Those that have been dealt with}
        fetched: {type: integer, format: int64, description: The links and visits that a pull has received}
        questions: {type: array, items: {$ref: '#/components/schemas/ImportQuestion'}, description: 'With any, the import has failed and has written nothing'}
        waitingForBudget: {type: boolean}
        problems: {type: array, items: {$ref: '#/components/schemas/ImportProblem'}}
        unlistedProblems: {type: integer, format: int64}
        columns: {type: array, items: {$ref: '#/components/schemas/ImportColumn'}}
        sample: {type: array, items: {$ref: '#/components/schemas/ImportedLink'}, description: 'The first five links, as they were read'}
    ImportProblem:
      type: object
      required: [row, message, rejected]
      properties:
        row: {type: integer, format: int64, description: 0 for the whole file}
        message: {type: string}
        rejected: {type: boolean, description: 'False where the row went in all the same, or was skipped'}
        skipped: {type: boolean}
        cells: {type: array, items: {type: string}, description: The start of a row that did not go in}
    ImportQuestion:
      type: object
      required: [option, message, choices]
      properties:
        option: {type: string, description: The query parameter that answers it}
        message: {type: string}
        choices: {type: array, items: {type: string}}
    Pull:
      type: object
      required: [source, url, key]
      properties:
        source: {type: string, enum: [shlink, yourls, kutt]}
        url: {type: string}
        key: {type: string, description: 'Its API key, or the signature token of YOURLS. It is not kept'}
    ImportStarted:
      type: object
      examples: [{id: 6b2ed4f1a93c5e0d17f08a42}]
      required: [id]
      properties:
        id: {type: string}
    Shares: {type: array, items: {$ref: '#/components/schemas/Share'}}
    Share:
      type: object
      required: [name, clicks]
      properties:
        name: {type: string}
        clicks: {type: integer, format: int64}
    Statistics:
      type: object
      examples: [{from: '2030-01-31T00:00:00Z', to: '2030-02-01T00:00:00Z', clicks: 12, botClicks: 1, series: [{time: '2030-01-31T00:00:00Z', clicks: 12}], referrers: [{name: direct, clicks: 12}], countries: [{name: FR, clicks: 12}], countriesSetUp: true, browsers: [{name: Chrome, clicks: 12}], systems: [{name: Android, clicks: 12}], devices: [{name: phone, clicks: 12}]}]
      required: [from, to, clicks, botClicks, series, referrers, countries, countriesSetUp, browsers, systems, devices]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        clicks: {type: integer, format: int64}
        botClicks: {type: integer, format: int64}
        visitors: {type: [integer, 'null'], format: int64, description: Each counts once a UTC day. Null when every click is from before visitors were counted.}
        visitorsComplete: {type: boolean, description: False when some clicks are from before visitors were counted}
        shortUrl: {type: [string, 'null'], description: 'Of a shared link, unless it is protected'}
        tag: {type: [string, 'null'], description: Of a shared tag}
        series: {type: array, items: {$ref: '#/components/schemas/SeriesPoint'}}
        referrers: {$ref: '#/components/schemas/Shares'}
        countries: {$ref: '#/components/schemas/Shares'}
        countriesSetUp: {type: boolean}
        countriesCredit:
          type: [object, 'null']
          description: A link to show beside the countries, as their source's licence asks
          required: [text, url]
          properties: {text: {type: string}, url: {type: string}}
        browsers: {$ref: '#/components/schemas/Shares'}
        systems: {$ref: '#/components/schemas/Shares'}
        devices: {$ref: '#/components/schemas/Shares'}
        topLinks: {type: array, items: {$ref: '#/components/schemas/TopLink'}}
        sources: {$ref: '#/components/schemas/Shares'}
        mediums: {$ref: '#/components/schemas/Shares'}
        campaigns: {$ref: '#/components/schemas/Shares'}
        destinations: {$ref: '#/components/schemas/Shares'}
    SeriesPoint:
      type: object
      required: [time, clicks]
      properties:
        time: {type: string, format: date-time}
        clicks: {type: integer, format: int64}
        visitors: {type: [integer, 'null'], format: int64, description: 'Null for an hour, and from before visitors were counted'}
    TopLink:
      type: object
      required: [name, code, domain, shortUrl, clicks]
      properties:
        name: {type: string}
        code: {type: string}
        domain: {type: string}
        shortUrl: {type: string}
        title: {type: [string, 'null']}
        clicks: {type: integer, format: int64}
    ClickPage:
      type: object
      examples: [{next: null, items: [{time: '2030-01-31T09:00:00Z', bot: false, link: 6b2ed4f1a93c5e0d17f08a42, domain: s.example, code: menu, referrer: news.example, country: FR, browser: Chrome, system: Android, device: phone}]}]
      required: [items, next]
      properties:
        next: {type: [string, 'null']}
        items: {type: array, items: {$ref: '#/components/schemas/Click'}}
    Click:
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
        destination: {type: [string, 'null']}
        source: {type: [string, 'null']}
        medium: {type: [string, 'null']}
        campaign: {type: [string, 'null']}
    ClickLog:
      type: object
      examples: [{backend: LOCAL, strategy: SINGLE}]
      properties:
        backend: {$ref: '#/components/schemas/ClickLogBackend'}
        strategy: {$ref: '#/components/schemas/ClickLogStrategy'}
    ClickLogChoice:
      type: object
      properties:
        backend: {$ref: '#/components/schemas/ClickLogBackend'}
        strategy: {$ref: '#/components/schemas/ClickLogStrategy'}
        storage: {type: string, description: Another name for strategy}
    ClickLogBackend: {type: string, enum: [LOCAL, REMOTE, LOCAL-REMOTE]}
    ClickLogStrategy: {type: string, enum: [SINGLE, BATCH, SINGLE-AND-BATCH]}
    Time: {type: string, format: date-time}
    Next: {type: [string, 'null'], description: The next page's cursor. Null on the last page.}
    Role: {type: string, enum: [user, admin]}
    KeyScope: {type: string, enum: [read, write, admin], description: '`admin` also reaches `/api/admin`, for an admin''s own key'}
    Password: {type: string, format: password, minLength: 8, maxLength: 1024}
    Version:
      type: object
      examples: [{version: 3.0.0, commit: 0a1b2c3}]
      required: [version, commit]
      properties:
        version: {type: string}
        commit: {type: string, description: '`unknown` where the build was not told'}
    LinkStatus: {type: string, enum: [active, scheduled, disabled, expired, used-up, blocked, deleted]}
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
            - urn:tinyhop:problem:second-factor-required
            - urn:tinyhop:problem:not-found
            - urn:tinyhop:problem:method-not-allowed
            - urn:tinyhop:problem:not-acceptable
            - urn:tinyhop:problem:username-taken
            - urn:tinyhop:problem:alias-taken
            - urn:tinyhop:problem:conflict
            - urn:tinyhop:problem:used-up
            - urn:tinyhop:problem:disabled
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
        errors: {type: array, items: {$ref: '#/components/schemas/FieldError'}}
        error: {description: 'A text or an object, on the TinyURL routes, sign-up and sign-in'}
    FieldError:
      type: object
      properties:
        field: {type: string}
        message: {type: string}
    SignIn:
      type: object
      required: [username, password]
      properties:
        username: {type: string, maxLength: 254}
        password: {$ref: '#/components/schemas/Password'}
        code: {type: string, description: 'With a second factor: its code, or a recovery code'}
    SignUp:
      type: object
      required: [name, username, password]
      properties:
        name: {type: string, maxLength: 200}
        username: {type: string, maxLength: 254}
        password: {$ref: '#/components/schemas/Password'}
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
        user: {$ref: '#/components/schemas/SignedInUser'}
    SignedInUser:
      type: object
      properties:
        _id: {type: string}
        name: {type: string}
        username: {type: string}
        role: {$ref: '#/components/schemas/Role'}
    Account:
      type: object
      examples: [&Account {id: 6b2ed4f1a93c5e0d17f08a42, name: Demo, username: demo, role: user, disabled: false, createdAt: '2030-01-31T09:00:00Z'}]
      required: [id, name, username, role, disabled, createdAt]
      properties:
        id: {type: string}
        name: {type: string}
        username: {type: string}
        role: {$ref: '#/components/schemas/Role'}
        disabled: {type: boolean}
        createdAt: {$ref: '#/components/schemas/Time'}
        email: {type: [string, 'null']}
        emailConfirmed: {type: boolean}
        hasPassword: {type: boolean}
        singleSignOn: {type: boolean, description: 'Whether it is tied to the sign-in provider'}
        maxTeams: {type: integer, description: 'The teams that it may make'}
        secondFactor: {type: boolean}
        mustSetUpSecondFactor: {type: boolean, description: 'In `/api/me`: this session can do nothing else'}
        linksBlocked: {type: boolean}
        keysLapseAt: {type: [string, 'null'], format: date-time, description: 'For an account of the provider, unless it signs in before'}
    AccountEdit:
      type: object
      properties:
        name: {type: string}
        password: {$ref: '#/components/schemas/Password'}
        currentPassword: {type: string, format: password, description: Needed with `password` or `email`}
        email: {type: [string, 'null'], description: 'Null removes it'}
    AccountDeletion:
      type: object
      properties:
        handOverTo: {$ref: '#/components/schemas/Recipient'}
        currentPassword: {type: string, description: Needed unless the account has no password}
    UserRequest:
      type: object
      required: [username, password]
      properties:
        name: {type: string, maxLength: 200}
        username: {type: string, maxLength: 254}
        password: {$ref: '#/components/schemas/Password'}
        role: {$ref: '#/components/schemas/Role'}
    UserEdit:
      type: object
      properties:
        name: {type: string}
        role: {$ref: '#/components/schemas/Role'}
        disabled: {type: boolean}
        password: {$ref: '#/components/schemas/Password'}
        maxTeams: {type: integer, minimum: 0}
        linksBlocked: {type: boolean, description: 'Blocks all its links within seconds, or lifts that'}
        secondFactor: {type: boolean, description: Only `false`. It clears the second factor}
    KeyRequest:
      type: object
      required: [name, scope]
      properties:
        name: {type: string}
        scope: {$ref: '#/components/schemas/KeyScope'}
        expiresAt: {type: [string, 'null'], format: date-time}
        team: {type: string, description: 'Makes a key of the team with this id'}
    Key:
      type: object
      examples: [&Key {id: 6b2ed4f1a93c5e0d17f08a42, name: Reports, scope: read, createdAt: '2030-01-31T09:00:00Z', expiresAt: null}]
      required: [id, name, scope, createdAt]
      properties:
        name: {type: string}
        scope: {$ref: '#/components/schemas/KeyScope'}
        expiresAt: {type: [string, 'null'], format: date-time}
        id: {type: string}
        createdAt: {$ref: '#/components/schemas/Time'}
        key: {type: string, description: Only in the reply that makes the key}
        team: {type: string, description: 'On a key of a team'}
        madeBy: {type: string, description: 'On a key of a team'}
    LinkEdit:
      type: object
      description: An absent field is kept. Null clears a field, or puts it back to what a new link has.
      properties:
        url: {type: string, description: The destination}
        private: {type: [boolean, 'null']}
        viewers: {type: [array, 'null'], items: {type: string}, description: Usernames that may follow a private link}
        expiresAt: {type: [string, 'null'], format: date-time}
        title: {type: [string, 'null'], maxLength: 500}
        tags: {type: [array, 'null'], maxItems: 50, items: {type: string, maxLength: 100}}
        password: {type: [string, 'null'], format: password}
        maxClicks: {type: [integer, 'null'], format: int64, minimum: 1}
        redirectStatus: {type: [integer, 'null'], description: '301, 302, 307 or 308'}
        forwardQuery: {type: [boolean, 'null']}
        neverExpires: {type: [boolean, 'null']}
        startsAt: {type: [string, 'null'], format: date-time}
        disabled: {type: [boolean, 'null']}
        fallbackUrl: {type: [string, 'null'], description: 'Where visitors go, uncounted, while it is scheduled, disabled, expired or used up'}
        rules: {type: [array, 'null'], maxItems: 50, items: {$ref: '#/components/schemas/Rule'}}
        split: {type: [array, 'null'], maxItems: 10, items: {$ref: '#/components/schemas/SplitShare'}}
        forwardPath: {type: [boolean, 'null']}
        overrideQuery: {type: [boolean, 'null']}
        crawlable: {type: [boolean, 'null'], description: "Kept for Shlink's clients. It changes nothing"}
        note: {type: [string, 'null'], maxLength: 2000, description: 'Searched, and shown to no visitor'}
        card: {$ref: '#/components/schemas/Card'}
        alias: {type: string, maxLength: 100, description: Renames it. The old code goes on working.}
    LinkRequest:
      type: object
      required: [url]
      properties: &LinkRequestProperties
        url: {type: string, description: The destination}
        private: {type: [boolean, 'null'], description: False if absent}
        viewers: {type: [array, 'null'], items: {type: string}, description: Usernames that may follow a private link}
        expiresAt: {type: [string, 'null'], format: date-time}
        title: {type: [string, 'null'], maxLength: 500}
        tags: {type: [array, 'null'], maxItems: 50, items: {type: string, maxLength: 100}}
        password: {type: [string, 'null'], format: password}
        maxClicks: {type: [integer, 'null'], format: int64, minimum: 1}
        redirectStatus: {type: [integer, 'null'], description: '301, 302, 307 or 308; 302 if absent'}
        forwardQuery: {type: [boolean, 'null'], description: True if absent}
        alias: {type: string, maxLength: 100}
        domain: {type: string}
        codeLength: {type: [integer, 'null'], minimum: 4, maximum: 16, description: Of a generated code. The domain's if absent}
        reuse: {type: [boolean, 'null'], description: 'False makes a new link where the same request would get its earlier one back'}
        neverExpires: {type: [boolean, 'null']}
        startsAt: {type: [string, 'null'], format: date-time}
        disabled: {type: [boolean, 'null']}
        fallbackUrl: {type: [string, 'null'], description: 'Where visitors go, uncounted, while it is scheduled, disabled, expired or used up'}
        rules: {type: [array, 'null'], maxItems: 50, items: {$ref: '#/components/schemas/Rule'}}
        split: {type: [array, 'null'], maxItems: 10, items: {$ref: '#/components/schemas/SplitShare'}}
        forwardPath: {type: [boolean, 'null']}
        overrideQuery: {type: [boolean, 'null']}
        crawlable: {type: [boolean, 'null'], description: "Kept for Shlink's clients. It changes nothing"}
        note: {type: [string, 'null'], maxLength: 2000, description: 'Searched, and shown to no visitor'}
        card: {$ref: '#/components/schemas/Card'}
    Link:
      type: object
      examples: [&Link {id: 6b2ed4f1a93c5e0d17f08a42, code: menu, domain: s.example, shortUrl: 'https://s.example/menu', url: 'https://example.com/menu.pdf', title: Lunch, tags: [print], private: false, viewers: [], hasPassword: false, maxClicks: null, redirectStatus: 302, forwardQuery: true, status: active, createdAt: '2030-01-31T09:00:00Z', expiresAt: '2035-01-31T09:00:00Z', version: 1, clicks: 12, botClicks: 1}]
      required: &LinkRequired [id, code, domain, shortUrl, url, title, tags, private, viewers, hasPassword, maxClicks, redirectStatus, forwardQuery, status, createdAt, expiresAt, version, clicks, botClicks]
      properties: &LinkProperties
        id: {type: string}
        code: {type: string}
        domain: {type: string}
        shortUrl: {type: string}
        url: {type: string, description: The destination}
        title: {type: [string, 'null'], maxLength: 500}
        tags: {type: array, maxItems: 50, items: {type: string, maxLength: 100}}
        private: {type: boolean}
        viewers: {type: array, items: {type: string}, description: Usernames that may follow a private link}
        hasPassword: {type: boolean}
        maxClicks: {type: [integer, 'null'], format: int64, minimum: 1}
        redirectStatus: {type: integer, description: '301, 302, 307 or 308'}
        forwardQuery: {type: boolean}
        status: {$ref: '#/components/schemas/LinkStatus'}
        createdAt: {$ref: '#/components/schemas/Time'}
        expiresAt: {$ref: '#/components/schemas/Time'}
        version: {type: integer}
        clicks: {type: integer, format: int64}
        botClicks: {type: integer, format: int64}
        recentClicks: {type: array, items: {type: integer, format: int64}, description: 'In a list with `recentDays`: the clicks of each day, up to today'}
        neverExpires: {type: boolean}
        startsAt: {type: [string, 'null'], format: date-time}
        disabled: {type: boolean}
        fallbackUrl: {type: [string, 'null'], description: 'Where visitors go, uncounted, while it is scheduled, disabled, expired or used up'}
        rules: {type: array, maxItems: 50, items: {$ref: '#/components/schemas/Rule'}}
        split: {type: array, maxItems: 10, items: {$ref: '#/components/schemas/SplitShare'}}
        forwardPath: {type: boolean}
        overrideQuery: {type: boolean}
        crawlable: {type: boolean, description: "Kept for Shlink's clients. It changes nothing"}
        note: {type: [string, 'null'], maxLength: 2000, description: 'Searched, and shown to no visitor'}
        card: {$ref: '#/components/schemas/Card'}
        formerCodes: {type: array, items: {type: string}}
        check: {$ref: '#/components/schemas/DestinationCheck'}
        blockedBy: {$ref: '#/components/schemas/BlockReasons'}
    OwnedLink:
      type: object
      examples: [&OwnedLink {id: 6b2ed4f1a93c5e0d17f08a42, code: menu, domain: s.example, shortUrl: 'https://s.example/menu', url: 'https://example.com/menu.pdf', title: Lunch, tags: [print], private: false, viewers: [], hasPassword: false, maxClicks: null, redirectStatus: 302, forwardQuery: true, status: active, createdAt: '2030-01-31T09:00:00Z', expiresAt: '2035-01-31T09:00:00Z', version: 1, clicks: 12, botClicks: 1, owner: demo}]
      required: *LinkRequired
      properties:
        <<: *LinkProperties
        owner: {type: [string, 'null'], description: The username}
        teamName: {type: [string, 'null'], description: 'Where the owner is a team'}
    BulkReply:
      type: object
      examples: [{items: [*Link]}]
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/BulkItem'}}
    BulkItem:
      description: A link has a `code`, and a problem a `type`.
      oneOf: [{$ref: '#/components/schemas/Link'}, {$ref: '#/components/schemas/Problem'}]
    Change:
      type: object
      examples: [&Change {version: 2, at: '2030-01-31T09:00:00Z', by: demo, changes: [{field: title, from: null, to: Lunch}]}]
      required: [version, at, by, changes]
      properties:
        version: {type: integer}
        at: {$ref: '#/components/schemas/Time'}
        by: {type: string}
        changes: {type: array, items: {$ref: '#/components/schemas/FieldChange'}}
    FieldChange:
      type: object
      required: [field]
      properties:
        field: {type: string}
        from: {description: The old value}
        to: {description: The new value}
    PasswordForm:
      type: object
      required: [password]
      properties:
        password: {type: string}
    Brand:
      type: [object, 'null']
      required: [name]
      properties:
        name: {type: string, maxLength: 100}
        color: {type: [string, 'null'], description: 'As #1a2b3c'}
        imprintUrl: {type: [string, 'null']}
        privacyUrl: {type: [string, 'null']}
        contact: {type: [string, 'null'], maxLength: 200}
    SignInBrand:
      type: object
      examples: [{brand: {name: Example}, logo: /app/logo.png, accents: ['#1a2b3c', '#ebf2ef']}]
      required: [accents]
      properties:
        brand: {$ref: '#/components/schemas/Brand'}
        logo: {type: [string, 'null']}
        accents: {type: array, items: {type: string}, description: Colours that can be read on a light and on a dark page}
    Card:
      type: [object, 'null']
      description: What a chat's preview shows. A protected link's is shown to nobody
      required: [title]
      properties:
        title: {type: string, maxLength: 200}
        description: {type: [string, 'null'], maxLength: 500}
        image: {type: [string, 'null'], maxLength: 2000, description: 'Its address, which Tinyhop never fetches'}
    MissedCode:
      type: object
      required: [code, visits]
      properties:
        code: {type: string}
        visits: {type: integer, format: int64}
    MissedPage:
      type: object
      examples: [{items: [{code: sprng, visits: 41}], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/MissedCode'}}
        next: {type: [string, 'null']}
    DomainRedirects:
      type: object
      properties:
        rootRedirect: {type: [string, 'null']}
        notFoundRedirect: {type: [string, 'null']}
        teams: {type: [array, 'null'], items: {type: string}, description: 'The ids of the only teams that may make links on it. Null is everyone.'}
        staffOnly: {type: [boolean, 'null'], description: Every visit needs a signed-in account}
        alsoKnownAs: {type: [array, 'null'], maxItems: 10, items: {type: string}, description: 'Bare names, such as go, that redirect to it'}
        allowedHosts: {type: [array, 'null'], maxItems: 200, items: {type: string}, description: 'Its links may lead only to these, and their subdomains'}
        brand: {$ref: '#/components/schemas/Brand'}
        language: {type: [string, 'null'], description: 'Of its pages, where a visitor asks for none that there is: en, de, fr, es, pt, ja, or one that the operator has added'}
        tracking: {type: [string, 'null'], description: '`full`, `unless-declined` or `totals`'}
        codeLength: {type: [integer, 'null'], minimum: 4, maximum: 16}
        codeAlphabet: {type: [string, 'null'], description: '`base62` or `readable`'}
        ignoreCase: {type: [boolean, 'null']}
        baseUrl: {type: [string, 'null'], description: 'Its own scheme and port, as in https://go.example.com:8443'}
    Domain:
      type: object
      examples: [&Domain {host: go.example.com, default: false, rootRedirect: 'https://example.com/', notFoundRedirect: null}]
      required: [host, default]
      properties:
        rootRedirect: {type: [string, 'null']}
        notFoundRedirect: {type: [string, 'null']}
        host: {type: string}
        default: {type: boolean}
        teams: {type: array, items: {type: string}, description: The ids of the only teams that may make links on it. Empty is everyone.}
        ignoreCase: {type: boolean}
        baseUrl: {type: string}
        files: {type: array, items: {type: string}}
        certificate: {$ref: '#/components/schemas/Certificate'}
        hasLogo: {type: boolean, description: In the list that any account can read}
        staffOnly: {type: boolean}
        alsoKnownAs: {type: array, items: {type: string}}
        allowedHosts: {type: array, items: {type: string}}
        brand: {$ref: '#/components/schemas/Brand'}
        language: {type: string}
        tracking: {type: string}
        codeLength: {type: integer}
        codeAlphabet: {type: string}
        linksElsewhere: {type: integer, format: int64, description: 'In the reply that changes `allowedHosts`: the links that lead to other hosts'}
        linksElsewhereComplete: {type: boolean, description: False where there were too many links to read}
    Certificate:
      type: object
      examples: [{state: valid, expiresAt: '2030-04-30T09:00:00Z', problem: null, nextTryAt: null}]
      required: [state]
      properties:
        state: {type: string, description: '`off` without automatic certificates; else `pending`, `valid` or `failed`'}
        expiresAt: {type: [string, 'null'], format: date-time}
        problem: {type: [string, 'null'], description: Why the last try failed. A certificate stays valid while its renewal fails.}
        nextTryAt: {type: [string, 'null'], format: date-time}
    BlockReasons:
      type: object
      description: Why a link is blocked. It opens when no reason is left
      required: [admin, hosts]
      properties:
        admin: {type: boolean, description: An admin blocked this very link}
        hosts: {type: array, items: {type: string}, description: The blocked hosts to which it leads}
        account: {type: boolean, description: An admin blocked all its owner's links}
    DestinationCheck:
      type: object
      required: [at, ok]
      properties:
        at: {type: string, format: date-time}
        status: {type: [integer, 'null'], description: Null when there was no answer}
        ok: {type: boolean, description: False after three failures in a row}
    SharedPageEdit:
      type: object
      required: [paused]
      properties:
        paused: {type: boolean, description: '`false` makes you its maker'}
    NewSharedPage:
      type: object
      description: A link's code, or else a tag
      properties:
        code: {type: string}
        domain: {type: string, description: "The link's, or the only one that a tag's page is to show"}
        tag: {type: string}
    SharedPage:
      type: object
      examples: [&SharedPage {id: 6b2ed4f1a93c5e0d17f08a47, createdAt: '2030-01-31T09:00:00Z', createdBy: demo, paused: false, tag: print}]
      required: [id, createdAt, paused]
      properties:
        id: {type: string}
        createdAt: {type: string, format: date-time}
        createdBy: {type: [string, 'null'], description: 'Its maker, with whose access it is paused. Null where none is on record'}
        paused: {type: boolean}
        pausedBecause: {type: [string, 'null']}
        code: {type: string}
        domain: {type: string}
        tag: {type: string}
        token: {type: string, description: Only in the reply that makes it}
        url: {type: string, description: Only in the reply that makes it}
    SharedPages:
      type: object
      examples: [{items: [*SharedPage], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/SharedPage'}}
        next: {type: [string, 'null']}
    WebhookRequest:
      type: object
      description: A new webhook needs both fields
      properties:
        url: {type: string}
        events: {type: [array, 'null'], items: {type: string}, description: 'Of link.created, link.updated, link.deleted, link.expiring, link.broken and link.clicked'}
    WebhookEdit:
      type: object
      properties:
        url: {type: string, description: 'Another address also resumes it, and makes you its maker'}
        events: {type: [array, 'null'], items: {type: string}}
        paused: {type: boolean, description: '`false` makes you its maker'}
    Webhook:
      type: object
      examples: [&Webhook {id: 6b2ed4f1a93c5e0d17f08a47, url: 'https://hooks.example.com/tinyhop', events: [link.broken], createdAt: '2030-01-31T09:00:00Z', createdBy: demo, paused: false, waiting: 0, dropped: 0}]
      required: [id, url, events, createdAt, paused, waiting, dropped]
      properties:
        id: {type: string}
        url: {type: string}
        events: {type: array, items: {type: string}}
        createdAt: {type: string, format: date-time}
        createdBy: {type: [string, 'null'], description: 'Its maker, with whose access it is paused. Null where none is on record'}
        paused: {type: boolean}
        pausedBecause: {type: [string, 'null']}
        waiting: {type: integer, format: int64}
        dropped: {type: integer, format: int64, description: Deliveries that were given up}
        secret: {type: string, description: Only in the reply that makes it}
    WebhookPage:
      type: object
      examples: [{items: [*Webhook], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
        next: {type: [string, 'null']}
    Delivery:
      type: object
      examples: [&Delivery {id: 6b2ed4f1a93c5e0d17f08a48, type: link.broken, createdAt: '2030-01-31T09:00:00Z', state: waiting, attempts: 0}]
      required: [id, type, createdAt, state, attempts]
      properties:
        id: {type: string}
        type: {type: string}
        createdAt: {type: string, format: date-time}
        state: {type: string, description: '`waiting`, `delivered` or `failed`'}
        attempts: {type: integer}
        lastAttempt:
          type: [object, 'null']
          required: [at]
          properties: {at: {type: string, format: date-time}, status: {type: [integer, 'null']}, error: {type: [string, 'null']}}
        nextAttemptAt: {type: [string, 'null'], format: date-time}
    DeliveryPage:
      type: object
      examples: [{items: [*Delivery], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Delivery'}}
        next: {type: [string, 'null']}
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
      properties:
        rps: {type: number}
        burst: {type: number}
        window: {type: integer, description: Seconds}
        name: {type: string}
        suffix: {type: [string, 'null']}
        overridden: {type: array, items: {type: string}, description: The knobs that are set at this level}
        per: {type: string, enum: [address, username, account]}
        capacity: {type: [integer, 'null'], format: int64}
        refill: {type: [integer, 'null'], format: int64, description: Tokens that a window adds}
        tokens: {type: [integer, 'null'], format: int64, description: What the suffix has left}
    BudgetKnobs:
      type: object
      properties:
        bytes: {type: integer, format: int64}
        window: {type: integer, description: Seconds}
    Budget:
      type: object
      examples: [&Budget {name: writes, suffix: demo, bytes: 1000000, window: 3600, overridden: [bytes], used: 2048, resetsAt: '2030-01-31T09:00:00Z'}]
      required: [name, overridden]
      properties:
        bytes: {type: integer, format: int64}
        window: {type: integer, description: Seconds}
        name: {type: string}
        suffix: {type: [string, 'null']}
        overridden: {type: array, items: {type: string}, description: The knobs that are set at this level}
        used: {type: [integer, 'null'], format: int64, description: The suffix's bytes in this window}
        resetsAt: {type: string, format: date-time}
    TinyUrlRequest:
      type: object
      required: [url]
      properties:
        <<: *LinkRequestProperties
        public: {description: '1 or true, 0 or false, also as text. True if absent.'}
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
        links: {type: array, items: {$ref: '#/components/schemas/TinyUrlLink'}}
    TinyUrlLink:
      type: object
      properties:
        _id: {type: string}
        hash: {type: string}
        link: {type: string}
        public: {type: boolean}
        count: {type: integer, format: int64}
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
    ImportPage:
      type: object
      examples: [{items: [*Import], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Import'}}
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
    Tag:
      type: object
      examples: [&Tag {name: print, links: 12}]
      required: [name, links]
      properties:
        name: {type: string}
        links: {type: integer}
    TagPage:
      type: object
      examples: [{items: [*Tag], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Tag'}}
        next: {$ref: '#/components/schemas/Next'}
    LimitOverride:
      type: object
      examples: [&LimitOverride {kind: throttle, name: create, suffix: 6b2ed4f1a93c5e0d17f08a42, username: demo, knobs: {rps: 10}}]
      required: [kind, name, suffix, username, knobs]
      properties:
        kind: {type: string, enum: [throttle, budget]}
        name: {type: string}
        suffix: {type: string}
        username: {type: [string, 'null'], description: Null for an address or a deleted account}
        knobs: {$ref: '#/components/schemas/OverriddenKnobs'}
        teamName: {type: [string, 'null'], description: 'Where the owner is a team'}
    LimitOverridePage:
      type: object
      examples: [{items: [*LimitOverride], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/LimitOverride'}}
        next: {$ref: '#/components/schemas/Next'}
    OverriddenKnobs:
      type: object
      properties:
        rps: {type: number}
        burst: {type: number}
        bytes: {type: integer, format: int64}
        window: {type: integer}
    TeamRole: {type: string, enum: [viewer, editor, owner]}
    SignInOptions:
      type: object
      examples: [{password: true, signUp: false, singleSignOn: Keycloak, mail: true}]
      required: [password, signUp, singleSignOn, mail]
      properties:
        password: {type: boolean}
        signUp: {type: boolean}
        singleSignOn: {type: [string, 'null'], description: 'The name of the provider'}
        mail: {type: boolean}
    Connection:
      type: object
      properties:
        currentPassword: {type: string}
    Address:
      type: object
      examples: [{url: 'https://id.example.org/auth'}]
      required: [url]
      properties:
        url: {type: string}
    ResetWish:
      type: object
      required: [username]
      properties:
        username: {type: string}
    NewPassword:
      type: object
      required: [password]
      properties:
        password: {$ref: '#/components/schemas/Password'}
    Team:
      type: object
      examples: [&Team {id: 6b2ed4f1a93c5e0d17f08a43, name: Marketing, role: owner, group: null, groupRole: null}]
      required: [id, name, role]
      properties:
        id: {type: string}
        name: {type: string}
        role: {type: [string, 'null'], description: 'Yours: viewer, editor or owner. Null for an admin who is no member.'}
        group: {type: [string, 'null'], description: 'The group at the sign-in provider whose people are members'}
        groupRole: {type: [string, 'null']}
    TeamPage:
      type: object
      examples: [{items: [*Team], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Team'}}
        next: {$ref: '#/components/schemas/Next'}
    TeamRequest:
      type: object
      required: [name]
      properties:
        name: {type: string, maxLength: 200}
    TeamEdit:
      type: object
      properties:
        name: {type: string, maxLength: 200}
        group: {type: [string, 'null']}
        groupRole: {$ref: '#/components/schemas/TeamRole'}
    Member:
      type: object
      examples: [&Member {username: demo, name: Demo, role: owner, byGroup: false}]
      required: [username, name, role, byGroup]
      properties:
        username: {type: string}
        name: {type: string}
        role: {$ref: '#/components/schemas/TeamRole'}
        byGroup: {type: boolean, description: 'Whether the place comes from the group, and goes with it'}
    MemberPage:
      type: object
      examples: [{items: [*Member], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Member'}}
        next: {$ref: '#/components/schemas/Next'}
    MemberRole:
      type: object
      required: [role]
      properties:
        role: {$ref: '#/components/schemas/TeamRole'}
    InvitationRequest:
      type: object
      required: [role]
      properties:
        role: {$ref: '#/components/schemas/TeamRole'}
        email: {type: string, description: 'Where to mail the link'}
    Invitation:
      type: object
      examples: [&Invitation {id: 6b2ed4f1a93c5e0d17f08a43, role: editor, email: null, by: demo, expiresAt: '2030-01-31T09:00:00Z'}]
      required: [id, role, email, by, expiresAt]
      properties:
        id: {type: string}
        role: {$ref: '#/components/schemas/TeamRole'}
        email: {type: [string, 'null']}
        by: {type: string}
        expiresAt: {$ref: '#/components/schemas/Time'}
        token: {type: string, description: 'Only in the reply that makes it, as are `url` and `mailed`'}
        url: {type: string}
        mailed: {type: boolean}
    InvitationPage:
      type: object
      examples: [{items: [*Invitation], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Invitation'}}
        next: {$ref: '#/components/schemas/Next'}
    Offer:
      type: object
      examples: [{teamName: Marketing, role: editor, by: demo, makesAccount: true}]
      required: [teamName, role, by, makesAccount]
      properties:
        teamName: {type: string}
        role: {$ref: '#/components/schemas/TeamRole'}
        by: {type: string}
        makesAccount: {type: boolean}
    Newcomer:
      type: object
      properties:
        name: {type: string}
        username: {type: string}
        password: {$ref: '#/components/schemas/Password'}
    Farewell:
      type: object
      properties:
        handOverTo: {$ref: '#/components/schemas/Recipient'}
    Recipient:
      type: object
      properties:
        team: {type: string}
        username: {type: string, description: 'In place of `team`. Only an admin may name someone else.'}
    TransferRequest:
      type: object
      required: [to]
      properties:
        to: {$ref: '#/components/schemas/Recipient'}
        codes: {type: [array, 'null'], items: {type: string}, description: 'Up to 1,000 codes or whole short URLs'}
        all: {type: boolean}
    AccountTransfer:
      type: object
      required: [to]
      properties:
        to: {$ref: '#/components/schemas/Recipient'}
    TransferStarted:
      type: object
      examples: [{id: 6b2ed4f1a93c5e0d17f08a43}]
      required: [id]
      properties:
        id: {type: string}
    Transfer:
      type: object
      examples: [{id: 6b2ed4f1a93c5e0d17f08a43, state: done, moved: 12}]
      required: [id, state, moved]
      properties:
        id: {type: string}
        state: {type: string, enum: [running, done]}
        moved: {type: integer, format: int64}
    AuditEntry:
      type: object
      examples: [&AuditEntry {at: '2030-01-31T09:00:00Z', by: demo, key: null, keyId: null, action: link.created, subject: 'https://s.example/menu', detail: null, teamName: Marketing}]
      required: [at, by, key, keyId, action, subject, detail, teamName]
      properties:
        at: {$ref: '#/components/schemas/Time'}
        by: {type: string, description: 'The username, or for a key of a team that of its maker'}
        key: {type: [string, 'null'], description: 'The name of the API key'}
        keyId: {type: [string, 'null']}
        action: {type: string}
        subject: {type: string}
        detail: {type: [string, 'null']}
        teamName: {type: [string, 'null']}
    AuditEntryPage:
      type: object
      examples: [{items: [*AuditEntry], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
        next: {$ref: '#/components/schemas/Next'}
    Rule:
      type: object
      required: [when, url]
      properties:
        when: {$ref: '#/components/schemas/Conditions'}
        url: {type: string}
    Conditions:
      type: object
      description: All that are given must hold. A list holds if any of it does.
      properties:
        systems: {type: array, items: {type: string}, description: 'As statistics name them, such as iOS'}
        devices: {type: array, items: {type: string}, description: 'phone, tablet, desktop or other'}
        browsers: {type: array, items: {type: string}, description: 'As statistics name them'}
        countries: {type: array, items: {type: string}, description: 'Two letters each'}
        languages: {type: array, items: {type: string}, description: 'de also matches de-AT'}
        networks: {type: array, items: {type: string}, description: 'In CIDR notation'}
        query: {type: object, additionalProperties: {type: [string, 'null']}, description: Null is any value}
        from: {type: string, format: date-time}
        until: {type: string, format: date-time}
    SplitShare:
      type: object
      required: [url, weight]
      properties:
        url: {type: string}
        weight: {type: integer, minimum: 1, maximum: 1000000}
    Decision:
      type: object
      examples: [&Decision {rule: 0, url: 'https://example.com/ios'}]
      required: [rule, url]
      properties:
        rule: {type: [integer, 'null'], description: 'The place of the rule that wins, from 0'}
        url: {type: [string, 'null'], description: Null where the split decides}
        status: {$ref: '#/components/schemas/LinkStatus'}
    SecondFactorProof:
      type: object
      properties:
        currentPassword: {type: string, format: password, description: To begin and to turn it off}
        code: {type: string, description: To turn it on and off}
    SecondFactorSecret:
      type: object
      examples: [{secret: GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ, uri: 'otpauth://totp/s.example:demo?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&issuer=s.example'}]
      required: [secret, uri]
      properties:
        secret: {type: string}
        uri: {type: string}
    RecoveryCodes:
      type: object
      examples: [{recoveryCodes: [abcd-efgh-ijkl-mnop]}]
      required: [recoveryCodes]
      properties:
        recoveryCodes: {type: array, items: {type: string}}
    DirectoryPage:
      type: object
      examples: [{items: [{code: hr, shortUrl: 'https://go.example/hr', url: 'https://example.com/hr', title: null, owner: demo, clicks: 12}], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DirectoryEntry'}}
        next: {$ref: '#/components/schemas/Next'}
    DirectoryEntry:
      type: object
      required: [code, shortUrl, url, clicks]
      properties:
        code: {type: string}
        shortUrl: {type: string}
        url: {type: string}
        title: {type: [string, 'null']}
        owner: {type: [string, 'null'], description: "A username, or a team's name"}
        clicks: {type: integer, format: int64}
    NewReport:
      type: object
      required: [shortUrl, reason]
      properties:
        shortUrl: {type: string, maxLength: 2000}
        reason: {type: string, maxLength: 2000}
        contact: {type: string, maxLength: 300}
    ReportPage:
      type: object
      examples: [{items: [{id: 6b2f32e9f09546817216ba1a, createdAt: '2030-01-31T09:00:00Z', shortUrl: 'https://s.example/menu', reason: It asks for my password., contact: null}], next: null}]
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Report'}}
        next: {$ref: '#/components/schemas/Next'}
    Report:
      type: object
      required: [id, createdAt, shortUrl, reason]
      properties:
        id: {type: string}
        createdAt: {$ref: '#/components/schemas/Time'}
        shortUrl: {type: string}
        reason: {type: string}
        contact: {type: [string, 'null']}
        link: {$ref: '#/components/schemas/ReportedLink'}
    ReportedLink:
      type: object
      description: The link that the address reaches now. Absent where there is none
      required: [id, code, domain, url, blocked, deleted]
      properties:
        id: {type: string}
        code: {type: string}
        domain: {type: string}
        url: {type: string}
        blocked: {type: boolean}
        deleted: {type: boolean}
    Holdings:
      type: object
      examples: [{links: 12, teams: [], keys: [{name: Backup, teamName: null}], webhooks: [], shares: [], sessions: 1}]
      required: [links, teams, keys, webhooks, shares, sessions]
      properties:
        links: {type: integer, format: int64}
        teams: {type: array, items: {$ref: '#/components/schemas/HeldSeat'}}
        keys: {type: array, items: {$ref: '#/components/schemas/Held'}}
        webhooks: {type: array, items: {$ref: '#/components/schemas/Held'}}
        shares: {type: array, items: {$ref: '#/components/schemas/Held'}}
        sessions: {type: integer, format: int64}
    HeldSeat:
      type: object
      required: [id, name, role, onlyOwner]
      properties:
        id: {type: string}
        name: {type: string}
        role: {$ref: '#/components/schemas/TeamRole'}
        onlyOwner: {type: boolean}
    Held:
      type: object
      required: [name]
      properties:
        name: {type: string}
        teamName: {type: [string, 'null'], description: Where the person made it for a team}
    DraftRules:
      type: object
      required: [rules]
      properties:
        rules: {type: array, items: {$ref: '#/components/schemas/Rule'}}
    Features:
      type: object
      examples: [{countries: true, s3: false}]
      required: [countries, s3]
      properties:
        countries: {type: boolean}
        s3: {type: boolean, description: A store for the click log}
        staffDomains: {type: array, items: {type: string}}
    TagEdit:
      type: object
      required: [name]
      properties:
        name: {type: string, maxLength: 100}
    ImportColumn:
      type: object
      required: [name, field]
      properties:
        name: {type: string}
        field: {type: [string, 'null'], description: Null for a column that was ignored}
        samples: {type: array, items: {type: string}, description: Up to three of its cells}
    ImportedLink:
      type: object
      required: [row, domain, code, url, title, tags, createdAt, expiresAt, clicks]
      properties:
        row: {type: integer, format: int64}
        domain: {type: string}
        code: {type: [string, 'null'], description: Null where one is generated}
        url: {type: string}
        title: {type: [string, 'null']}
        tags: {type: array, items: {type: string}}
        createdAt: {$ref: '#/components/schemas/Time'}
        expiresAt: {$ref: '#/components/schemas/Time'}
        clicks: {type: integer, format: int64}
        more: {type: [object, 'null'], additionalProperties: {type: string}, description: The other fields that the row sets}
