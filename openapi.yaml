info:
  description: Versioned causal graphs, their SWIGs, and what they say about a study's design.
  title: singleworld
  version: 0.1.0
paths:
  /v1/models:
    post:
      operationId: create_model
      tags:
      - Models
      summary: Create a model
      description: Stores the graph as version 1, and starts the model's history.
      parameters: []
      responses:
        '201':
          description: Version 1.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedVersion'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '409':
          description: '`name-taken`: The name is taken.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewModel'
            example:
              name: example
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              message: As in the protocol
          multipart/form-data:
            schema:
              type: object
              properties:
                author:
                  type: string
                  maxLength: 200
                  description: Who makes the change.
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                message:
                  type: string
                  default: ''
                  maxLength: 10000
                  description: Why the graph is as it is, or why it changed.
                name:
                  type: string
                  maxLength: 100
                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$(?!\n)
                  description: Letters, digits, `.`, `_` and `-`. `import` is reserved.
                description:
                  type: string
                  default: ''
                  maxLength: 10000
                  description: What the study is about.
              required:
              - graph
              - name
              additionalProperties: false
    get:
      operationId: list_models
      tags:
      - Models
      summary: List models
      description: By name, a page at a time.
      parameters:
      - name: limit
        in: query
        required: false
        description: The most items on a page.
        example: 20
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: after
        in: query
        required: false
        description: Start after this name.
        schema:
          type: string
          default: ''
          maxLength: 10000
      - name: archived
        in: query
        required: false
        description: List the archived models instead.
        schema:
          type: boolean
          default: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelPage'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/models/{name}:
    get:
      operationId: get_model
      tags:
      - Models
      summary: Read a model
      description: Its description, its state and the number of its latest version.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
    delete:
      operationId: archive_model
      tags:
      - Models
      summary: Archive a model
      description: It takes no more writes and leaves the list, but still answers. Nothing is erased.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: author
        in: query
        required: false
        description: Who makes the change.
        schema:
          type: string
          maxLength: 200
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/models/{name}/restore:
    post:
      operationId: restore_model
      tags:
      - Models
      summary: Restore a model
      description: An archived model takes writes again.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Authored'
            example: {}
  /v1/models/{name}/versions:
    post:
      operationId: add_version
      tags:
      - Models
      summary: Add a version
      description: A version never changes. Sending the latest graph again stores nothing, however it is written.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      responses:
        '201':
          description: The new version.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedVersion'
        '200':
          description: Nothing changed; the latest version.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedVersion'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '409':
          description: '`stale-parent`: The model has a newer version. `archived`: The model is archived.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewVersion'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y; A -> Y
              message: Allow a direct effect
              parent: 1
          multipart/form-data:
            schema:
              type: object
              properties:
                author:
                  type: string
                  maxLength: 200
                  description: Who makes the change.
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                message:
                  type: string
                  default: ''
                  maxLength: 10000
                  description: Why the graph is as it is, or why it changed.
                parent:
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                  description: The version that was edited. The write is refused if it is no longer the latest.
              required:
              - graph
              additionalProperties: false
    get:
      operationId: list_versions
      tags:
      - Models
      summary: List versions
      description: Oldest first, a page at a time, without their graphs.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: limit
        in: query
        required: false
        description: The most items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: after
        in: query
        required: false
        description: Start after this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionSummaryPage'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/models/{name}/versions/{version}:
    get:
      operationId: get_version
      tags:
      - Models
      summary: Read a version
      description: Its graph, the text that it was read from, and who made it when and why.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Version'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/models/{name}/history:
    get:
      operationId: list_history
      tags:
      - Models
      summary: List a model's events
      description: Every write, oldest first, each chained to the one before by its hash.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: limit
        in: query
        required: false
        description: The most items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: after
        in: query
        required: false
        description: Start after this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/graph:
    post:
      operationId: ask_graph
      tags:
      - Questions
      summary: Read a graph
      description: Returns the graph as it was read, as the canonical node-link document.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GraphAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GraphRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                format:
                  type: string
                  default: json
                  enum:
                  - json
                  - svg
                  - dot
                  - tikz
                  - dagitty
                  - mermaid
                  description: Any but `json` gives a drawing or graph text, with its own media type.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/graph:
    post:
      operationId: ask_stored_graph
      tags:
      - Questions on stored versions
      summary: Read a graph
      description: Returns the graph as it was read, as the canonical node-link document.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GraphAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GraphRequest'
            example: {}
    get:
      operationId: get_stored_graph
      tags:
      - Questions on stored versions
      summary: Read a graph
      description: Returns the graph as it was read, as the canonical node-link document.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: format
        in: query
        required: false
        description: Any but `json` gives a drawing or graph text, with its own media type.
        schema:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GraphAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/swig:
    post:
      operationId: ask_swig
      tags:
      - Questions
      summary: Turn a graph into its SWIG
      description: Splits each treatment into a random half, which keeps the edges in, and a fixed half, which takes
        the arrows out. Variables downstream become potential outcomes.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwigAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SwigRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                format:
                  type: string
                  default: json
                  enum:
                  - json
                  - svg
                  - dot
                  - tikz
                  - dagitty
                  - mermaid
                  description: Any but `json` gives a drawing or graph text, with its own media type.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables to split. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                labels:
                  type: string
                  default: minimal
                  enum:
                  - minimal
                  - descendants
                  - uniform
                  description: 'Which treatments a label lists: those whose fixed halves are the node''s ancestors,
                    those that the variable descends from, or all.'
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/swig:
    post:
      operationId: ask_stored_swig
      tags:
      - Questions on stored versions
      summary: Turn a graph into its SWIG
      description: Splits each treatment into a random half, which keeps the edges in, and a fixed half, which takes
        the arrows out. Variables downstream become potential outcomes.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwigAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SwigRequest'
            example:
              treatments:
              - A
    get:
      operationId: get_stored_swig
      tags:
      - Questions on stored versions
      summary: Turn a graph into its SWIG
      description: Splits each treatment into a random half, which keeps the edges in, and a fixed half, which takes
        the arrows out. Variables downstream become potential outcomes.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: format
        in: query
        required: false
        description: Any but `json` gives a drawing or graph text, with its own media type.
        schema:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables to split. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: labels
        in: query
        required: false
        description: 'Which treatments a label lists: those whose fixed halves are the node''s ancestors, those
          that the variable descends from, or all.'
        schema:
          type: string
          default: minimal
          enum:
          - minimal
          - descendants
          - uniform
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwigAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/independence:
    post:
      operationId: ask_independence
      tags:
      - Questions
      summary: Are these nodes d-separated?
      description: Tests d-separation in the graph or in a SWIG. When no name has a label, bare names mean the SWIG's
        nodes. Once one has, bare names are factual, and variables that no one SWIG holds are refused.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IndependenceAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IndependenceRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              x:
              - Y(a)
              y:
              - A
              given:
              - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                format:
                  type: string
                  default: json
                  enum:
                  - json
                  - svg
                  - dot
                  - tikz
                  - dagitty
                  - mermaid
                  description: Any but `json` gives a drawing or graph text, with its own media type.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables to condition on as well. The graph's marks are not a default here.
                  type: array
                  items:
                    type: string
                x:
                  description: Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.
                  type: array
                  items:
                    type: string
                y:
                  description: The other side, named the same way.
                  type: array
                  items:
                    type: string
                given:
                  description: What is conditioned on, named the same way.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables to split. Defaults to those that the names above mention.
                  type: array
                  items:
                    type: string
              required:
              - graph
              - x
              - y
              additionalProperties: false
  /v1/models/{name}/versions/{version}/independence:
    post:
      operationId: ask_stored_independence
      tags:
      - Questions on stored versions
      summary: Are these nodes d-separated?
      description: Tests d-separation in the graph or in a SWIG. When no name has a label, bare names mean the SWIG's
        nodes. Once one has, bare names are factual, and variables that no one SWIG holds are refused.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IndependenceAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IndependenceRequest'
            example:
              x:
              - Y(a)
              y:
              - A
              given:
              - L
    get:
      operationId: get_stored_independence
      tags:
      - Questions on stored versions
      summary: Are these nodes d-separated?
      description: Tests d-separation in the graph or in a SWIG. When no name has a label, bare names mean the SWIG's
        nodes. Once one has, bare names are factual, and variables that no one SWIG holds are refused.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: format
        in: query
        required: false
        description: Any but `json` gives a drawing or graph text, with its own media type.
        schema:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables to condition on as well. The graph's marks are not a default here.
        schema:
          type: array
          items:
            type: string
      - name: x
        in: query
        required: true
        description: Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.
        example:
        - Y(a)
        schema:
          type: array
          items:
            type: string
      - name: y
        in: query
        required: true
        description: The other side, named the same way.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: given
        in: query
        required: false
        description: What is conditioned on, named the same way.
        example:
        - L
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables to split. Defaults to those that the names above mention.
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IndependenceAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/admissibility:
    post:
      operationId: ask_admissibility
      tags:
      - Questions
      summary: Is this adjustment set admissible?
      description: Applies the complete adjustment criterion. A yes comes with its formula. A no is still a 200,
        and comes with its reasons, their paths and the nearest admissible set.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdmissibilityAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdmissibilityRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                format:
                  type: string
                  default: json
                  enum:
                  - json
                  - svg
                  - dot
                  - tikz
                  - dagitty
                  - mermaid
                  description: Any but `json` gives a drawing or graph text, with its own media type.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                adjust:
                  description: The covariates adjusted for. Defaults to the graph's `adjust`.
                  type: array
                  items:
                    type: string
                explain:
                  type: boolean
                  default: true
                  description: 'False gives only the verdict: no reasons, formula or suggestion.'
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/admissibility:
    post:
      operationId: ask_stored_admissibility
      tags:
      - Questions on stored versions
      summary: Is this adjustment set admissible?
      description: Applies the complete adjustment criterion. A yes comes with its formula. A no is still a 200,
        and comes with its reasons, their paths and the nearest admissible set.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdmissibilityAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdmissibilityRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
    get:
      operationId: get_stored_admissibility
      tags:
      - Questions on stored versions
      summary: Is this adjustment set admissible?
      description: Applies the complete adjustment criterion. A yes comes with its formula. A no is still a 200,
        and comes with its reasons, their paths and the nearest admissible set.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: format
        in: query
        required: false
        description: Any but `json` gives a drawing or graph text, with its own media type.
        schema:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: adjust
        in: query
        required: false
        description: The covariates adjusted for. Defaults to the graph's `adjust`.
        example:
        - L
        schema:
          type: array
          items:
            type: string
      - name: explain
        in: query
        required: false
        description: 'False gives only the verdict: no reasons, formula or suggestion.'
        schema:
          type: boolean
          default: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdmissibilityAnswer'
            image/svg+xml:
              schema: {}
            text/vnd.graphviz:
              schema: {}
            text/x-tex:
              schema: {}
            text/plain:
              schema: {}
            text/vnd.mermaid:
              schema: {}
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/screening:
    post:
      operationId: ask_screening
      tags:
      - Questions
      summary: Which of these sets are admissible?
      description: Gives the verdict of `admissibility` for thousands of sets in one call.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreeningAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScreeningRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              sets:
              - []
              - - L
              - - L
                - M
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                sets:
                  type: string
                  description: The candidate sets. Written as JSON.
              required:
              - graph
              - sets
              additionalProperties: false
  /v1/models/{name}/versions/{version}/screening:
    post:
      operationId: ask_stored_screening
      tags:
      - Questions on stored versions
      summary: Which of these sets are admissible?
      description: Gives the verdict of `admissibility` for thousands of sets in one call.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreeningAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScreeningRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              sets:
              - []
              - - L
              - - L
                - M
    get:
      operationId: get_stored_screening
      tags:
      - Questions on stored versions
      summary: Which of these sets are admissible?
      description: Gives the verdict of `admissibility` for thousands of sets in one call.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: sets
        in: query
        required: true
        description: The candidate sets. Written as JSON.
        example: '[[], ["L"], ["L", "M"]]'
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScreeningAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/adjustment-sets:
    post:
      operationId: ask_adjustment_sets
      tags:
      - Questions
      summary: Which sets can be adjusted for?
      description: Lists minimal or all admissible sets lazily, or finds the optimal or the cheapest one.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentSetsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustmentSetsRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              kind: minimal
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                kind:
                  type: string
                  default: minimal
                  enum:
                  - minimal
                  - all
                  - optimal
                  - min-cost
                  description: Sets that need every member, every set, the one of least variance, or the cheapest.
                include:
                  description: Variables that every set must hold.
                  type: array
                  items:
                    type: string
                exclude:
                  description: Variables that no set may hold.
                  type: array
                  items:
                    type: string
                costs:
                  type: string
                  description: 'For `min-cost`: what each variable costs to measure. The others cost 1. Written
                    as JSON.'
                limit:
                  type: integer
                  default: 100
                  minimum: 1
                  maximum: 100000
                  description: The most sets to list.
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/adjustment-sets:
    post:
      operationId: ask_stored_adjustment_sets
      tags:
      - Questions on stored versions
      summary: Which sets can be adjusted for?
      description: Lists minimal or all admissible sets lazily, or finds the optimal or the cheapest one.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentSetsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustmentSetsRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              kind: minimal
    get:
      operationId: get_stored_adjustment_sets
      tags:
      - Questions on stored versions
      summary: Which sets can be adjusted for?
      description: Lists minimal or all admissible sets lazily, or finds the optimal or the cheapest one.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: kind
        in: query
        required: false
        description: Sets that need every member, every set, the one of least variance, or the cheapest.
        example: minimal
        schema:
          type: string
          default: minimal
          enum:
          - minimal
          - all
          - optimal
          - min-cost
      - name: include
        in: query
        required: false
        description: Variables that every set must hold.
        schema:
          type: array
          items:
            type: string
      - name: exclude
        in: query
        required: false
        description: Variables that no set may hold.
        schema:
          type: array
          items:
            type: string
      - name: costs
        in: query
        required: false
        description: 'For `min-cost`: what each variable costs to measure. The others cost 1. Written as JSON.'
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: The most sets to list.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentSetsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/controls:
    post:
      operationId: ask_controls
      tags:
      - Questions
      summary: Audit the controls of a regression
      description: Gives every other variable its roles and advice. Following all the advice gives an admissible
        set whenever one exists.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ControlsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustedRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
              - Z
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                adjust:
                  description: The covariates adjusted for. Defaults to the graph's `adjust`.
                  type: array
                  items:
                    type: string
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/controls:
    post:
      operationId: ask_stored_controls
      tags:
      - Questions on stored versions
      summary: Audit the controls of a regression
      description: Gives every other variable its roles and advice. Following all the advice gives an admissible
        set whenever one exists.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ControlsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustedRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
              - Z
    get:
      operationId: get_stored_controls
      tags:
      - Questions on stored versions
      summary: Audit the controls of a regression
      description: Gives every other variable its roles and advice. Following all the advice gives an admissible
        set whenever one exists.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: adjust
        in: query
        required: false
        description: The covariates adjusted for. Defaults to the graph's `adjust`.
        example:
        - L
        - Z
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ControlsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/fragility:
    post:
      operationId: ask_fragility
      tags:
      - Questions
      summary: Which missing edge would overturn this adjustment set?
      description: 'Lists each single absent arrow or hidden common cause that keeps the graph acyclic and makes
        the set inadmissible, with the path at fault and a repair. A set that already fails has `admissible: false`.'
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FragilityAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FragilityRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                adjust:
                  description: The covariates adjusted for. Defaults to the graph's `adjust`.
                  type: array
                  items:
                    type: string
                limit:
                  type: integer
                  default: 100
                  minimum: 1
                  maximum: 100000
                  description: The most threats to list.
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/fragility:
    post:
      operationId: ask_stored_fragility
      tags:
      - Questions on stored versions
      summary: Which missing edge would overturn this adjustment set?
      description: 'Lists each single absent arrow or hidden common cause that keeps the graph acyclic and makes
        the set inadmissible, with the path at fault and a repair. A set that already fails has `admissible: false`.'
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FragilityAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FragilityRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              adjust:
              - L
    get:
      operationId: get_stored_fragility
      tags:
      - Questions on stored versions
      summary: Which missing edge would overturn this adjustment set?
      description: 'Lists each single absent arrow or hidden common cause that keeps the graph acyclic and makes
        the set inadmissible, with the path at fault and a repair. A set that already fails has `admissible: false`.'
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: adjust
        in: query
        required: false
        description: The covariates adjusted for. Defaults to the graph's `adjust`.
        example:
        - L
        schema:
          type: array
          items:
            type: string
      - name: limit
        in: query
        required: false
        description: The most threats to list.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FragilityAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/implications:
    post:
      operationId: ask_implications
      tags:
      - Questions
      summary: Which independencies could refute the graph?
      description: Lists one conditional independence for each pair of measured variables that a measured set can
        separate. Under selection, they are those of the selected sample.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImplicationsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImplicationsRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              limit: 10
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                limit:
                  type: integer
                  default: 100
                  minimum: 1
                  maximum: 100000
                  description: The most independencies to list.
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/implications:
    post:
      operationId: ask_stored_implications
      tags:
      - Questions on stored versions
      summary: Which independencies could refute the graph?
      description: Lists one conditional independence for each pair of measured variables that a measured set can
        separate. Under selection, they are those of the selected sample.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImplicationsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImplicationsRequest'
            example:
              limit: 10
    get:
      operationId: get_stored_implications
      tags:
      - Questions on stored versions
      summary: Which independencies could refute the graph?
      description: Lists one conditional independence for each pair of measured variables that a measured set can
        separate. Under selection, they are those of the selected sample.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: limit
        in: query
        required: false
        description: The most independencies to list.
        example: 10
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImplicationsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/instruments:
    post:
      operationId: ask_instruments
      tags:
      - Questions
      summary: Which variables are instruments?
      description: Lists plain and conditional instruments for one treatment in unselected data, with the assumptions
        that they still need. The search conditions on ancestors of the instrument or of an outcome, which finds
        an instrument whenever there is one. `given` tries any other set.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstrumentsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InstrumentsRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                given:
                  description: Condition on exactly these; `[]` asks for plain instruments. Omit it to search.
                  type: array
                  items:
                    type: string
                limit:
                  type: integer
                  default: 100
                  minimum: 1
                  maximum: 100000
                  description: The most instruments to list.
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/instruments:
    post:
      operationId: ask_stored_instruments
      tags:
      - Questions on stored versions
      summary: Which variables are instruments?
      description: Lists plain and conditional instruments for one treatment in unselected data, with the assumptions
        that they still need. The search conditions on ancestors of the instrument or of an outcome, which finds
        an instrument whenever there is one. `given` tries any other set.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstrumentsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InstrumentsRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
    get:
      operationId: get_stored_instruments
      tags:
      - Questions on stored versions
      summary: Which variables are instruments?
      description: Lists plain and conditional instruments for one treatment in unselected data, with the assumptions
        that they still need. The search conditions on ancestors of the instrument or of an outcome, which finds
        an instrument whenever there is one. `given` tries any other set.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: given
        in: query
        required: false
        description: Condition on exactly these; `[]` asks for plain instruments. Omit it to search.
        schema:
          type: array
          items:
            type: string
      - name: limit
        in: query
        required: false
        description: The most instruments to list.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstrumentsAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/sequential:
    post:
      operationId: ask_sequential
      tags:
      - Questions
      summary: Are these treatments over time sequentially ignorable?
      description: Reads each step off the SWIG, for static or dynamic plans. It checks the given blocks of covariates,
        or finds small ones whenever any work. A yes comes with the g-formula.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequentialAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SequentialRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              covariates:
              - - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: In time order, so the graph's marks are not a default.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                covariates:
                  type: string
                  description: For each treatment, the covariates measured since the one before. Omit it to search.
                    Written as JSON.
                regime:
                  type: string
                  default: static
                  enum:
                  - static
                  - dynamic
                  description: A dynamic plan may choose each treatment from the covariates so far.
              required:
              - graph
              - treatments
              additionalProperties: false
  /v1/models/{name}/versions/{version}/sequential:
    post:
      operationId: ask_stored_sequential
      tags:
      - Questions on stored versions
      summary: Are these treatments over time sequentially ignorable?
      description: Reads each step off the SWIG, for static or dynamic plans. It checks the given blocks of covariates,
        or finds small ones whenever any work. A yes comes with the g-formula.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequentialAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SequentialRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              covariates:
              - - L
    get:
      operationId: get_stored_sequential
      tags:
      - Questions on stored versions
      summary: Are these treatments over time sequentially ignorable?
      description: Reads each step off the SWIG, for static or dynamic plans. It checks the given blocks of covariates,
        or finds small ones whenever any work. A yes comes with the g-formula.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: true
        description: In time order, so the graph's marks are not a default.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: covariates
        in: query
        required: false
        description: For each treatment, the covariates measured since the one before. Omit it to search. Written
          as JSON.
        example: '[["L"]]'
        schema:
          type: string
      - name: regime
        in: query
        required: false
        description: A dynamic plan may choose each treatment from the covariates so far.
        schema:
          type: string
          default: static
          enum:
          - static
          - dynamic
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SequentialAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/identification:
    post:
      operationId: ask_identification
      tags:
      - Questions
      summary: Is the effect identified?
      description: Complete for joint and conditional effects. Gives the simplest strategy that works, its formula
        and its assumptions; or the hedge that forbids it, and what would help.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentificationAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IdentificationRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              treatments:
              - A
              outcomes:
              - Y
              latent:
              - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                latent:
                  description: Further variables to treat as unmeasured.
                  type: array
                  items:
                    type: string
                selected:
                  description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
                  type: array
                  items:
                    type: string
                treatments:
                  description: The variables intervened on. Defaults to the graph's `treatments`.
                  type: array
                  items:
                    type: string
                outcomes:
                  description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
                  type: array
                  items:
                    type: string
                population_data:
                  description: Covariates whose joint distribution is known for the whole population.
                  type: array
                  items:
                    type: string
                target:
                  type: string
                  default: population
                  enum:
                  - population
                  - selected
                  description: Whose effect is wanted when there is selection.
                given:
                  description: 'A condition under the intervention: the answer is then `P(Y(a) | Z(a))`.'
                  type: array
                  items:
                    type: string
              required:
              - graph
              additionalProperties: false
  /v1/models/{name}/versions/{version}/identification:
    post:
      operationId: ask_stored_identification
      tags:
      - Questions on stored versions
      summary: Is the effect identified?
      description: Complete for joint and conditional effects. Gives the simplest strategy that works, its formula
        and its assumptions; or the hedge that forbids it, and what would help.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentificationAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IdentificationRequest'
            example:
              treatments:
              - A
              outcomes:
              - Y
              latent:
              - L
    get:
      operationId: get_stored_identification
      tags:
      - Questions on stored versions
      summary: Is the effect identified?
      description: Complete for joint and conditional effects. Gives the simplest strategy that works, its formula
        and its assumptions; or the hedge that forbids it, and what would help.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      - name: latent
        in: query
        required: false
        description: Further variables to treat as unmeasured.
        example:
        - L
        schema:
          type: array
          items:
            type: string
      - name: selected
        in: query
        required: false
        description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
        schema:
          type: array
          items:
            type: string
      - name: treatments
        in: query
        required: false
        description: The variables intervened on. Defaults to the graph's `treatments`.
        example:
        - A
        schema:
          type: array
          items:
            type: string
      - name: outcomes
        in: query
        required: false
        description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
        example:
        - Y
        schema:
          type: array
          items:
            type: string
      - name: population_data
        in: query
        required: false
        description: Covariates whose joint distribution is known for the whole population.
        schema:
          type: array
          items:
            type: string
      - name: target
        in: query
        required: false
        description: Whose effect is wanted when there is selection.
        schema:
          type: string
          default: population
          enum:
          - population
          - selected
      - name: given
        in: query
        required: false
        description: 'A condition under the intervention: the answer is then `P(Y(a) | Z(a))`.'
        schema:
          type: array
          items:
            type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentificationAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: The answer still has the ETag in `If-None-Match`.
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /v1/batch:
    post:
      operationId: ask_batch
      tags:
      - Questions
      summary: Ask several questions about one graph
      description: A refused question gives a `problem` in its place. All share one time budget.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `syntax`: The graph text cannot be read. `cycle`:
            The graph has a cycle. `not-a-dag`: The graph is not a DAG. `unknown-variable`: The graph has no such
            variable. `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequestWithGraph'
            example:
              graph: Z -> A -> M -> Y; L -> A; L -> Y
              questions:
              - question: swig
                treatments:
                - A
              - question: admissibility
                treatments:
                - A
                outcomes:
                - Y
                adjust:
                - L
          multipart/form-data:
            schema:
              type: object
              properties:
                graph:
                  description: Text in any known format, or the node-link document.
                  type: string
                  format: binary
                graph_format:
                  type: string
                  enum:
                  - json
                  - graphml
                  - dot
                  - dagitty
                  - gml
                  - mermaid
                  - dagify
                  - tetrad
                  - causal-fusion
                  - bnlearn
                  - dagitty-blocks
                  - csv
                  description: Overrides recognition of the text's format.
                questions:
                  type: string
                  description: Each holds `question` and that question's fields. Written as JSON.
              required:
              - graph
              - questions
              additionalProperties: false
  /v1/models/{name}/versions/{version}/batch:
    post:
      operationId: ask_stored_batch
      tags:
      - Questions on stored versions
      summary: Ask several questions about one graph
      description: A refused question gives a `problem` in its place. All share one time budget.
      parameters:
      - name: name
        in: path
        required: true
        description: The model's name.
        schema:
          type: string
        example: example
      - name: version
        in: path
        required: true
        description: A version's number, or `latest`.
        schema:
          type: string
        example: latest
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
          headers:
            Cache-Status:
              description: '`singleworld; hit` or `singleworld; fwd=miss`.'
              schema:
                type: string
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '404':
          description: '`not-found`: Not found.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid. `unknown-variable`: The graph has no such variable.
            `cross-world`: No single world holds these variables. `too-complex`: The time budget ran out.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              questions:
              - question: swig
                treatments:
                - A
              - question: admissibility
                treatments:
                - A
                outcomes:
                - Y
                adjust:
                - L
  /healthz:
    get:
      operationId: get_health
      tags:
      - Service
      summary: Is the process alive?
      description: Answers without touching the database.
      parameters: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /readyz:
    get:
      operationId: get_readiness
      tags:
      - Service
      summary: Can the process serve?
      description: Answers once it has read from the database.
      parameters: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '503':
          description: '`unavailable`: The database is not available.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /openapi.json:
    get:
      operationId: get_openapi_json
      tags:
      - Service
      summary: This reference, as JSON
      description: An OpenAPI 3.1 document, from which clients can be generated.
      parameters: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {}
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
  /openapi.yaml:
    get:
      operationId: get_openapi_yaml
      tags:
      - Service
      summary: This reference, as YAML
      description: An OpenAPI 3.1 document, from which clients can be generated.
      parameters: []
      responses:
        '200':
          description: Done.
          content:
            application/yaml:
              schema: {}
        '400':
          description: '`malformed-body`: The body cannot be read.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '403':
          description: '`forbidden`: The request is not allowed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '413':
          description: '`too-large`: The input or its answer is past a limit.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
        '422':
          description: '`invalid-request`: The request is not valid.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDocument'
openapi: 3.1.0
components:
  schemas:
    NewModel:
      type: object
      properties:
        author:
          type: string
          maxLength: 200
          description: Who makes the change.
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        message:
          type: string
          default: ''
          maxLength: 10000
          description: Why the graph is as it is, or why it changed.
        name:
          type: string
          maxLength: 100
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$(?!\n)
          description: Letters, digits, `.`, `_` and `-`. `import` is reserved.
        description:
          type: string
          default: ''
          maxLength: 10000
          description: What the study is about.
      required:
      - graph
      - name
      additionalProperties: false
    GraphNode:
      type: object
      properties:
        id:
          type: string
          description: The variable's name.
        latent:
          type: boolean
          description: Present when the variable is unmeasured.
        label:
          type: string
          description: A longer name, for people.
        rationale:
          type: string
          description: Why the node is as it is.
        pos:
          type: array
          description: Its place on the page, `[x, y]`.
          items:
            type: number
      required:
      - id
      additionalProperties: false
    GraphEdge:
      type: object
      properties:
        source:
          type: string
          description: The cause, or one end of a bidirected edge.
        target:
          type: string
          description: The effect, or the other end.
        kind:
          type: string
          enum:
          - directed
          - bidirected
          description: A bidirected edge is an unnamed latent cause of both ends.
        label:
          type: string
          description: A caption.
        rationale:
          type: string
          description: Why the edge is there.
      required:
      - kind
      - source
      - target
      additionalProperties: false
    GraphDocument:
      type: object
      properties:
        directed:
          type: boolean
          description: Always true.
        nodes:
          type: array
          description: Sorted by name.
          items:
            $ref: '#/components/schemas/GraphNode'
        edges:
          type: array
          description: Sorted by their ends.
          items:
            $ref: '#/components/schemas/GraphEdge'
        treatments:
          type: array
          description: The default for the request field `treatments`.
          items:
            type: string
        outcomes:
          type: array
          description: The default for the request field `outcomes`.
          items:
            type: string
        adjust:
          type: array
          description: The default for the request field `adjust`.
          items:
            type: string
        selected:
          type: array
          description: The default for the request field `selected`.
          items:
            type: string
      required:
      - adjust
      - directed
      - edges
      - nodes
      - outcomes
      - selected
      - treatments
      additionalProperties: false
    Notice:
      type: object
      properties:
        code:
          type: string
          description: A stable name for the kind of warning.
        message:
          type: string
          description: What to know or check.
      required:
      - code
      - message
      additionalProperties: false
    SavedVersion:
      type: object
      properties:
        name:
          type: string
          description: The model's name.
        version:
          type: integer
          description: Counted from 1, without gaps.
        digest:
          type: string
          description: The SHA-256 of the RFC 8785 form of `graph`.
        message:
          type: string
          description: Why it was made.
        author:
          type:
          - string
          - 'null'
          description: Who made it.
        created_at:
          type: string
          description: In UTC, as RFC 3339.
        graph:
          description: The graph.
          $ref: '#/components/schemas/GraphDocument'
        source:
          type:
          - string
          - 'null'
          description: The text as it was sent; null if a document was.
        warnings:
          type: array
          description: From reading the graph.
          items:
            $ref: '#/components/schemas/Notice'
      required:
      - author
      - created_at
      - digest
      - graph
      - message
      - name
      - source
      - version
      - warnings
      additionalProperties: false
    ProblemDocument:
      type: object
      properties:
        type:
          type: string
          description: A URN for the code.
        title:
          type: string
          description: The code in words.
        status:
          type: integer
          description: The HTTP status.
        code:
          type: string
          enum:
          - malformed-body
          - bad-request
          - forbidden
          - not-found
          - method-not-allowed
          - name-taken
          - stale-parent
          - archived
          - too-large
          - invalid-request
          - syntax
          - cycle
          - not-a-dag
          - unknown-variable
          - cross-world
          - too-complex
          - internal
          - unavailable
          description: Stable; programs should test this.
        detail:
          type: string
          description: What went wrong, and what to change.
        line:
          type: integer
          description: '`syntax`: counted from 1.'
        column:
          type: integer
          description: '`syntax`: counted from 1.'
        cycle:
          type: array
          description: '`cycle`: its variables in order, ending with the first again.'
          items:
            type: string
        suggestions:
          type: array
          description: '`unknown-variable`: similar names.'
          items:
            type: string
        latest:
          type: integer
          description: '`stale-parent`: the latest version.'
      required:
      - code
      - detail
      - status
      - title
      - type
      additionalProperties: false
    Model:
      type: object
      properties:
        name:
          type: string
          description: Its name in URLs.
        description:
          type: string
          description: What the study is about.
        created_at:
          type: string
          description: In UTC, as RFC 3339.
        archived:
          type: boolean
          description: An archived model answers, but takes no writes.
        latest:
          type: integer
          description: The number of its latest version.
      required:
      - archived
      - created_at
      - description
      - latest
      - name
      additionalProperties: false
    ModelPage:
      type: object
      properties:
        items:
          type: array
          description: In ascending order.
          items:
            $ref: '#/components/schemas/Model'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null on the last.
      required:
      - items
      - next
      additionalProperties: false
    Authored:
      type: object
      properties:
        author:
          type: string
          maxLength: 200
          description: Who makes the change.
      additionalProperties: false
    NewVersion:
      type: object
      properties:
        author:
          type: string
          maxLength: 200
          description: Who makes the change.
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        message:
          type: string
          default: ''
          maxLength: 10000
          description: Why the graph is as it is, or why it changed.
        parent:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version that was edited. The write is refused if it is no longer the latest.
      required:
      - graph
      additionalProperties: false
    VersionSummary:
      type: object
      properties:
        name:
          type: string
          description: The model's name.
        version:
          type: integer
          description: Counted from 1, without gaps.
        digest:
          type: string
          description: The SHA-256 of the RFC 8785 form of `graph`.
        message:
          type: string
          description: Why it was made.
        author:
          type:
          - string
          - 'null'
          description: Who made it.
        created_at:
          type: string
          description: In UTC, as RFC 3339.
      required:
      - author
      - created_at
      - digest
      - message
      - name
      - version
      additionalProperties: false
    VersionSummaryPage:
      type: object
      properties:
        items:
          type: array
          description: In ascending order.
          items:
            $ref: '#/components/schemas/VersionSummary'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null on the last.
      required:
      - items
      - next
      additionalProperties: false
    Version:
      type: object
      properties:
        name:
          type: string
          description: The model's name.
        version:
          type: integer
          description: Counted from 1, without gaps.
        digest:
          type: string
          description: The SHA-256 of the RFC 8785 form of `graph`.
        message:
          type: string
          description: Why it was made.
        author:
          type:
          - string
          - 'null'
          description: Who made it.
        created_at:
          type: string
          description: In UTC, as RFC 3339.
        graph:
          description: The graph.
          $ref: '#/components/schemas/GraphDocument'
        source:
          type:
          - string
          - 'null'
          description: The text as it was sent; null if a document was.
      required:
      - author
      - created_at
      - digest
      - graph
      - message
      - name
      - source
      - version
      additionalProperties: false
    Event:
      type: object
      properties:
        sequence:
          type: integer
          description: Counted from 1, without gaps.
        type:
          type: string
          description: What happened.
        author:
          type:
          - string
          - 'null'
          description: Who did it.
        at:
          type: string
          description: In UTC, as RFC 3339.
        payload:
          type: object
          description: All that the write stored, or its digest.
          additionalProperties: {}
        previous:
          type:
          - string
          - 'null'
          description: The hash of the event before.
        hash:
          type: string
          description: The SHA-256 of the RFC 8785 form of the event without this field.
      required:
      - at
      - author
      - hash
      - payload
      - previous
      - sequence
      - type
      additionalProperties: false
    EventPage:
      type: object
      properties:
        items:
          type: array
          description: In ascending order.
          items:
            $ref: '#/components/schemas/Event'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null on the last.
      required:
      - items
      - next
      additionalProperties: false
    GraphRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
      required:
      - graph
      additionalProperties: false
    VersionReference:
      type: object
      properties:
        name:
          type: string
          description: The model's name.
        version:
          type: integer
          description: The version that answered.
        digest:
          type: string
          description: The digest of its graph.
      required:
      - digest
      - name
      - version
      additionalProperties: false
    GraphAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        graph:
          description: The graph, with the request's `latent` and `selected` applied.
          $ref: '#/components/schemas/GraphDocument'
      required:
      - graph
      - query
      - warnings
      additionalProperties: false
    GraphRequest:
      type: object
      properties:
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
      additionalProperties: false
    SwigRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables to split. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        labels:
          type: string
          default: minimal
          enum:
          - minimal
          - descendants
          - uniform
          description: 'Which treatments a label lists: those whose fixed halves are the node''s ancestors, those
            that the variable descends from, or all.'
      required:
      - graph
      additionalProperties: false
    SwigNode:
      type: object
      properties:
        id:
          type: string
          description: As it is printed, such as `Y(a)`.
        variable:
          type: string
          description: The variable that it comes from.
        kind:
          type: string
          enum:
          - random
          - fixed
          description: A treatment has one node of each kind.
        under:
          type: array
          description: The treatments in its label.
          items:
            type: string
        latent:
          type: boolean
          description: Whether it is unmeasured.
      required:
      - id
      - kind
      - latent
      - under
      - variable
      additionalProperties: false
    SwigDocument:
      type: object
      properties:
        directed:
          type: boolean
          description: Always true.
        nodes:
          type: array
          description: In topological order.
          items:
            $ref: '#/components/schemas/SwigNode'
        edges:
          type: array
          description: Between node ids.
          items:
            $ref: '#/components/schemas/GraphEdge'
      required:
      - directed
      - edges
      - nodes
      additionalProperties: false
    Factor:
      type: object
      properties:
        node:
          type: string
          description: A random node, or the name given to a hidden cause.
        term:
          type: string
          description: Such as `P(Y(a) | L)`.
        observed:
          type: string
          description: Its observed form, such as `P(Y | L, A=a)`.
      required:
      - node
      - observed
      - term
      additionalProperties: false
    HiddenCause:
      type: object
      properties:
        name:
          type: string
          description: The name that the factorization uses.
        between:
          type: array
          description: The ends of the bidirected edge.
          items:
            type: string
      required:
      - between
      - name
      additionalProperties: false
    Factorization:
      type: object
      properties:
        text:
          type: string
          description: The joint distribution of the random nodes, as a product.
        observed:
          type: string
          description: The same product in its observed form.
        terms:
          type: array
          description: One for each hidden cause and random node.
          items:
            $ref: '#/components/schemas/Factor'
        hidden:
          type: array
          description: One for each bidirected edge.
          items:
            $ref: '#/components/schemas/HiddenCause'
      required:
      - hidden
      - observed
      - terms
      - text
      additionalProperties: false
    SwigAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        swig:
          description: The single-world intervention graph, in node-link form.
          $ref: '#/components/schemas/SwigDocument'
        factorization:
          description: Each random node given its random parents.
          $ref: '#/components/schemas/Factorization'
      required:
      - factorization
      - query
      - swig
      - warnings
      additionalProperties: false
    SwigRequest:
      type: object
      properties:
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables to split. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        labels:
          type: string
          default: minimal
          enum:
          - minimal
          - descendants
          - uniform
          description: 'Which treatments a label lists: those whose fixed halves are the node''s ancestors, those
            that the variable descends from, or all.'
      additionalProperties: false
    IndependenceRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables to condition on as well. The graph's marks are not a default here.
          type:
          - array
          - string
          items:
            type: string
        x:
          description: Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.
          type:
          - array
          - string
          items:
            type: string
        y:
          description: The other side, named the same way.
          type:
          - array
          - string
          items:
            type: string
        given:
          description: What is conditioned on, named the same way.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables to split. Defaults to those that the names above mention.
          type:
          - array
          - string
          items:
            type: string
      required:
      - graph
      - x
      - y
      additionalProperties: false
    Path:
      type: object
      properties:
        nodes:
          type: array
          description: No node is repeated.
          items:
            type: string
        edges:
          type: array
          description: Each is `->`, `<-` or `<->`.
          items:
            type: string
        text:
          type: string
          description: Such as `A <- U -> Y`.
      required:
      - edges
      - nodes
      - text
      additionalProperties: false
    IndependenceAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        independent:
          type: boolean
          description: Whether the graph implies the independence.
        statement:
          type: string
          description: What was tested, in the SWIG's own names, such as `Y(a) ⊥ A | L`.
        path:
          description: An open path from `x` to `y`, if there is one.
          anyOf:
          - $ref: '#/components/schemas/Path'
          - type: 'null'
      required:
      - independent
      - path
      - query
      - statement
      - warnings
      additionalProperties: false
    IndependenceRequest:
      type: object
      properties:
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables to condition on as well. The graph's marks are not a default here.
          type:
          - array
          - string
          items:
            type: string
        x:
          description: Variables, potential outcomes such as `Y(a)`, or fixed halves such as `a`.
          type:
          - array
          - string
          items:
            type: string
        y:
          description: The other side, named the same way.
          type:
          - array
          - string
          items:
            type: string
        given:
          description: What is conditioned on, named the same way.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables to split. Defaults to those that the names above mention.
          type:
          - array
          - string
          items:
            type: string
      required:
      - x
      - y
      additionalProperties: false
    AdmissibilityRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
        explain:
          type: boolean
          default: true
          description: 'False gives only the verdict: no reasons, formula or suggestion.'
      required:
      - graph
      additionalProperties: false
    Reason:
      type: object
      properties:
        code:
          type: string
          enum:
          - open-path
          - mediator
          - descendant-of-mediator
          - descendant-of-outcome
          - unmeasured
          - treatment-or-outcome
          - selection
          description: The kind of fault.
        message:
          type: string
          description: A sentence for a review.
        variables:
          type: array
          description: The variables at fault.
          items:
            type: string
        path:
          description: The path that shows it, from a treatment.
          anyOf:
          - $ref: '#/components/schemas/Path'
          - type: 'null'
        selection_path:
          description: An open path from an outcome to a selected variable.
          $ref: '#/components/schemas/Path'
      required:
      - code
      - message
      - path
      - variables
      additionalProperties: false
    Term:
      type: object
      properties:
        variable:
          type: string
          description: The variable.
        symbol:
          type: string
          description: The symbol for its value. No two bindings in scope share one.
      required:
      - symbol
      - variable
      additionalProperties: false
    FormulaTree:
      type: object
      properties:
        op:
          type: string
          enum:
          - prob
          - sum
          - product
          - ratio
          - constant
          description: The kind of node, which decides the other fields.
        of:
          type: array
          description: '`prob`: the event.'
          items:
            $ref: '#/components/schemas/Term'
        given:
          type: array
          description: '`prob`: the condition.'
          items:
            $ref: '#/components/schemas/Term'
        selected:
          type: boolean
          description: '`prob`: whether it is among the selected units.'
        over:
          type: array
          description: '`sum`: the values summed over.'
          items:
            $ref: '#/components/schemas/Term'
        term:
          description: '`sum`: the summand.'
          $ref: '#/components/schemas/FormulaTree'
        terms:
          type: array
          description: '`product`: the factors.'
          items:
            $ref: '#/components/schemas/FormulaTree'
        numerator:
          description: '`ratio`: above the line.'
          $ref: '#/components/schemas/FormulaTree'
        denominator:
          description: '`ratio`: below the line.'
          $ref: '#/components/schemas/FormulaTree'
        value:
          type: number
          description: '`constant`: 0 or 1.'
      required:
      - op
      additionalProperties: false
    FreeTerm:
      type: object
      properties:
        variable:
          type: string
          description: The variable.
        symbol:
          type: string
          description: The symbol for its value. No two bindings in scope share one.
        role:
          type: string
          enum:
          - treatment
          - reference
          - mediator
          - outcome
          - given
          description: What the value stands for.
        value:
          description: In a counterfactual, the value itself, in place of a role.
      required:
      - symbol
      - variable
      additionalProperties: false
    Formula:
      type: object
      properties:
        estimand:
          type: string
          description: What the formula equals, such as `P(Y(a)=y)`.
        text:
          type: string
          description: In plain text.
        latex:
          type: string
          description: In LaTeX math mode, with `amsmath`.
        tree:
          description: For programs.
          $ref: '#/components/schemas/FormulaTree'
        free:
          type: array
          description: The unbound terms.
          items:
            $ref: '#/components/schemas/FreeTerm'
      required:
      - estimand
      - free
      - latex
      - text
      - tree
      additionalProperties: false
    Suggestion:
      type: object
      properties:
        adjust:
          type: array
          description: An admissible set that keeps as much of the given one as can be kept.
          items:
            type: string
        add:
          type: array
          description: What it adds.
          items:
            type: string
        remove:
          type: array
          description: What it leaves out.
          items:
            type: string
      required:
      - add
      - adjust
      - remove
      additionalProperties: false
    AdmissibilityAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        admissible:
          type: boolean
          description: Whether adjusting for the set gives the effect in every model of the graph.
        backdoor:
          type: boolean
          description: Whether it is admissible and no member descends from a treatment.
        reasons:
          type: array
          description: Why not.
          items:
            $ref: '#/components/schemas/Reason'
        formula:
          description: The adjustment formula, if the set is admissible.
          anyOf:
          - $ref: '#/components/schemas/Formula'
          - type: 'null'
        suggestion:
          description: Null if the set is admissible, or if no measured set is.
          anyOf:
          - $ref: '#/components/schemas/Suggestion'
          - type: 'null'
      required:
      - admissible
      - backdoor
      - formula
      - query
      - reasons
      - suggestion
      - warnings
      additionalProperties: false
    AdmissibilityRequest:
      type: object
      properties:
        format:
          type: string
          default: json
          enum:
          - json
          - svg
          - dot
          - tikz
          - dagitty
          - mermaid
          description: Any but `json` gives a drawing or graph text, with its own media type.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
        explain:
          type: boolean
          default: true
          description: 'False gives only the verdict: no reasons, formula or suggestion.'
      additionalProperties: false
    ScreeningRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        sets:
          description: The candidate sets.
          type: array
          items:
            type:
            - array
            - string
            items:
              type: string
      required:
      - graph
      - sets
      additionalProperties: false
    ScreeningAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        admissible:
          type: array
          description: One verdict a set, in order.
          items:
            type: boolean
      required:
      - admissible
      - query
      - warnings
      additionalProperties: false
    ScreeningRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        sets:
          description: The candidate sets.
          type: array
          items:
            type:
            - array
            - string
            items:
              type: string
      required:
      - sets
      additionalProperties: false
    AdjustmentSetsRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        kind:
          type: string
          default: minimal
          enum:
          - minimal
          - all
          - optimal
          - min-cost
          description: Sets that need every member, every set, the one of least variance, or the cheapest.
        include:
          description: Variables that every set must hold.
          type:
          - array
          - string
          items:
            type: string
        exclude:
          description: Variables that no set may hold.
          type:
          - array
          - string
          items:
            type: string
        costs:
          type: object
          description: 'For `min-cost`: what each variable costs to measure. The others cost 1.'
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000000000000.0
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most sets to list.
      required:
      - graph
      additionalProperties: false
    AdjustmentSetsAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        sets:
          type: array
          description: 'Smallest first. `[]`: no set is admissible. `[[]]`: adjust for nothing.'
          items:
            type: array
            items:
              type: string
        summary:
          type: string
          description: Which of these it is, in words.
        complete:
          type: boolean
          description: False when the list was cut short, by `limit` or by the time budget.
        guaranteed:
          type: boolean
          description: '`optimal`: whether no allowed set can give a smaller variance.'
        cost:
          type: number
          description: '`min-cost`: the total cost of the set.'
      required:
      - complete
      - query
      - sets
      - summary
      - warnings
      additionalProperties: false
    AdjustmentSetsRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        kind:
          type: string
          default: minimal
          enum:
          - minimal
          - all
          - optimal
          - min-cost
          description: Sets that need every member, every set, the one of least variance, or the cheapest.
        include:
          description: Variables that every set must hold.
          type:
          - array
          - string
          items:
            type: string
        exclude:
          description: Variables that no set may hold.
          type:
          - array
          - string
          items:
            type: string
        costs:
          type: object
          description: 'For `min-cost`: what each variable costs to measure. The others cost 1.'
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000000000000.0
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most sets to list.
      additionalProperties: false
    AdjustedRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
      required:
      - graph
      additionalProperties: false
    Control:
      type: object
      properties:
        variable:
          type: string
          description: Each variable but the treatments and outcomes.
        roles:
          type: array
          description: Of `confounder`, `mediator`, `collider`, `instrument`, `outcome-predictor`, `descendant-of-mediator`,
            `descendant-of-outcome` and `neutral`.
          items:
            type: string
        advice:
          type: string
          enum:
          - keep
          - drop
          - add
          - optional
          - unmeasured
          description: '`drop` also means: leave it out. Any choice among the `optional` ones is safe.'
        message:
          type: string
          description: The reason, in one sentence.
      required:
      - advice
      - message
      - roles
      - variable
      additionalProperties: false
    ControlsAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        admissible:
          type: boolean
          description: Whether `adjust` is admissible as it stands.
        recommended:
          type:
          - array
          - 'null'
          description: Those to keep or add. Null if no measured set is admissible.
          items:
            type: string
        controls:
          type: array
          description: Sorted by name.
          items:
            $ref: '#/components/schemas/Control'
      required:
      - admissible
      - controls
      - query
      - recommended
      - warnings
      additionalProperties: false
    AdjustedRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
      additionalProperties: false
    FragilityRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most threats to list.
      required:
      - graph
      additionalProperties: false
    ThreateningEdge:
      type: object
      properties:
        code:
          type: string
          enum:
          - open-path
          - mediator
          - descendant-of-mediator
          - descendant-of-outcome
          - unmeasured
          - treatment-or-outcome
          - selection
          description: The kind of fault.
        message:
          type: string
          description: A sentence for a review.
        variables:
          type: array
          description: The variables at fault.
          items:
            type: string
        path:
          description: The path that shows it, from a treatment.
          anyOf:
          - $ref: '#/components/schemas/Path'
          - type: 'null'
        selection_path:
          description: An open path from an outcome to a selected variable.
          $ref: '#/components/schemas/Path'
        source:
          type: string
          description: The cause, or one end of a bidirected edge.
        target:
          type: string
          description: The effect, or the other end.
        kind:
          type: string
          enum:
          - directed
          - bidirected
          description: A bidirected edge is a hidden common cause.
        repair:
          description: What to adjust for if the edge exists. Null if no measured set works.
          anyOf:
          - $ref: '#/components/schemas/Suggestion'
          - type: 'null'
      required:
      - code
      - kind
      - message
      - path
      - repair
      - source
      - target
      - variables
      additionalProperties: false
    FragilityAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        admissible:
          type: boolean
          description: Whether the set is admissible in the graph as drawn. If not, no threats are sought.
        summary:
          type: string
          description: The finding in a sentence.
        reasons:
          type: array
          description: Why the set is already inadmissible.
          items:
            $ref: '#/components/schemas/Reason'
        threats:
          type: array
          description: Absent edges that would each overturn the set, the most direct first.
          items:
            $ref: '#/components/schemas/ThreateningEdge'
        count:
          type: integer
          description: How many threats there are, listed or not.
        complete:
          type: boolean
          description: False if `limit` cut the list.
      required:
      - admissible
      - complete
      - count
      - query
      - reasons
      - summary
      - threats
      - warnings
      additionalProperties: false
    FragilityRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        adjust:
          description: The covariates adjusted for. Defaults to the graph's `adjust`.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most threats to list.
      additionalProperties: false
    ImplicationsRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most independencies to list.
      required:
      - graph
      additionalProperties: false
    Implication:
      type: object
      properties:
        x:
          type: array
          description: One measured variable.
          items:
            type: string
        y:
          type: array
          description: Another.
          items:
            type: string
        given:
          type: array
          description: A set that separates them and needs every member. `selected` is conditioned on as well.
          items:
            type: string
        statement:
          type: string
          description: Such as `A ⊥ Y | L`, or `A ⊥ Y | L, S=1` in a sample selected on `S`.
      required:
      - given
      - statement
      - x
      - y
      additionalProperties: false
    ImplicationsAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        independencies:
          type: array
          description: One for each pair of measured variables that can be separated.
          items:
            $ref: '#/components/schemas/Implication'
        summary:
          type: string
          description: Whether there are none, these are all, or the list is cut short.
        complete:
          type: boolean
          description: False when the list was cut short, by `limit` or by the time budget.
      required:
      - complete
      - independencies
      - query
      - summary
      - warnings
      additionalProperties: false
    ImplicationsRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most independencies to list.
      additionalProperties: false
    InstrumentsRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        given:
          description: Condition on exactly these; `[]` asks for plain instruments. Omit it to search.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most instruments to list.
      required:
      - graph
      additionalProperties: false
    Instrument:
      type: object
      properties:
        variable:
          type: string
          description: The instrument.
        given:
          type: array
          description: One conditioning set that works, of possibly many. Empty for a plain instrument.
          items:
            type: string
      required:
      - given
      - variable
      additionalProperties: false
    InstrumentsAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        instruments:
          type: array
          description: Plain ones first. Descendants of the treatment are never used.
          items:
            $ref: '#/components/schemas/Instrument'
        assumptions:
          type: array
          description: What the instruments need beyond the graph. Empty if there are none.
          items:
            type: string
        summary:
          type: string
          description: Whether there are none, these are all, or the list is cut short; and what was searched.
        complete:
          type: boolean
          description: False when the list was cut short, by `limit` or by the time budget.
      required:
      - assumptions
      - complete
      - instruments
      - query
      - summary
      - warnings
      additionalProperties: false
    InstrumentsRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        given:
          description: Condition on exactly these; `[]` asks for plain instruments. Omit it to search.
          type:
          - array
          - string
          items:
            type: string
        limit:
          type: integer
          default: 100
          minimum: 1
          maximum: 100000
          description: The most instruments to list.
      additionalProperties: false
    SequentialRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: In time order, so the graph's marks are not a default.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        covariates:
          default: null
          description: For each treatment, the covariates measured since the one before. Omit it to search.
          type:
          - array
          - 'null'
          items:
            type:
            - array
            - string
            items:
              type: string
        regime:
          type: string
          default: static
          enum:
          - static
          - dynamic
          description: A dynamic plan may choose each treatment from the covariates so far.
      required:
      - graph
      - treatments
      additionalProperties: false
    SequentialStep:
      type: object
      properties:
        treatment:
          type: string
          description: The treatment.
        statement:
          type: string
          description: What must hold, in the SWIG's own names.
        holds:
          type: boolean
          description: Whether the graph implies it.
        path:
          description: An open path from the treatment, in the variables' names.
          anyOf:
          - $ref: '#/components/schemas/Path'
          - type: 'null'
      required:
      - holds
      - path
      - statement
      - treatment
      additionalProperties: false
    SequentialReason:
      type: object
      properties:
        code:
          type: string
          enum:
          - open-path
          - unmeasured
          - descendant-of-treatment
          - out-of-order
          description: The kind of fault.
        message:
          type: string
          description: A sentence for a review.
        variables:
          type: array
          description: The variables at fault.
          items:
            type: string
        path:
          description: The path that shows it, from a treatment.
          anyOf:
          - $ref: '#/components/schemas/Path'
          - type: 'null'
        selection_path:
          description: An open path from an outcome to a selected variable.
          $ref: '#/components/schemas/Path'
      required:
      - code
      - message
      - path
      - variables
      additionalProperties: false
    SequentialAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        ignorable:
          type: boolean
          description: Whether the treatments are sequentially ignorable given `covariates`.
        covariates:
          type:
          - array
          - 'null'
          description: The blocks given or found. Null if the search shows that none work.
          items:
            type: array
            items:
              type: string
        steps:
          type: array
          description: One a treatment. If no blocks work, they are for the fullest that could help.
          items:
            $ref: '#/components/schemas/SequentialStep'
        reasons:
          type: array
          description: Why not.
          items:
            $ref: '#/components/schemas/SequentialReason'
        formula:
          description: The g-formula, if the treatments are ignorable.
          anyOf:
          - $ref: '#/components/schemas/Formula'
          - type: 'null'
      required:
      - covariates
      - formula
      - ignorable
      - query
      - reasons
      - steps
      - warnings
      additionalProperties: false
    SequentialRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: In time order, so the graph's marks are not a default.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        covariates:
          default: null
          description: For each treatment, the covariates measured since the one before. Omit it to search.
          type:
          - array
          - 'null'
          items:
            type:
            - array
            - string
            items:
              type: string
        regime:
          type: string
          default: static
          enum:
          - static
          - dynamic
          description: A dynamic plan may choose each treatment from the covariates so far.
      required:
      - treatments
      additionalProperties: false
    IdentificationRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        given:
          description: 'A condition under the intervention: the answer is then `P(Y(a) | Z(a))`.'
          type:
          - array
          - string
          items:
            type: string
      required:
      - graph
      additionalProperties: false
    Hedge:
      type: object
      properties:
        district:
          type: array
          description: Variables that hidden causes connect, and that the answer depends on.
          items:
            type: string
        within:
          type: array
          description: A larger such set, which holds an intervened variable and is all ancestors of `district`.
          items:
            type: string
      required:
      - district
      - within
      additionalProperties: false
    IdentificationAnswer:
      type: object
      properties:
        query:
          type: object
          description: The request's fields, with defaults filled in.
          additionalProperties: {}
        warnings:
          type: array
          description: What may surprise.
          items:
            $ref: '#/components/schemas/Notice'
        content:
          type: string
          description: In a batch, the answer in the `format` that was asked for.
        media_type:
          type: string
          description: The media type of `content`.
        model:
          description: Only in an answer about a stored version.
          $ref: '#/components/schemas/VersionReference'
        status:
          type: string
          enum:
          - identified
          - not-identified
          - unknown
          description: '`unknown` only under selection.'
        strategy:
          type:
          - string
          - 'null'
          enum:
          - adjustment
          - sequential
          - front-door
          - id
          - null
          description: The simplest that works.
        formula:
          description: Null unless identified, or when it is too long to write out.
          anyOf:
          - $ref: '#/components/schemas/Formula'
          - type: 'null'
        assumptions:
          type: array
          description: What the formula rests on, in words.
          items:
            type: string
        hedge:
          description: The witness that it is not identified, where there is one.
          anyOf:
          - $ref: '#/components/schemas/Hedge'
          - type: 'null'
        next_steps:
          type: array
          description: What might help.
          items:
            type: string
      required:
      - assumptions
      - formula
      - hedge
      - next_steps
      - query
      - status
      - strategy
      - warnings
      additionalProperties: false
    IdentificationRequest:
      type: object
      properties:
        latent:
          description: Further variables to treat as unmeasured.
          type:
          - array
          - string
          items:
            type: string
        selected:
          description: Variables that the sample is restricted on. Defaults to the graph's `selected`.
          type:
          - array
          - string
          items:
            type: string
        treatments:
          description: The variables intervened on. Defaults to the graph's `treatments`.
          type:
          - array
          - string
          items:
            type: string
        outcomes:
          description: The variables on which the effect is wanted. Defaults to the graph's `outcomes`.
          type:
          - array
          - string
          items:
            type: string
        population_data:
          description: Covariates whose joint distribution is known for the whole population.
          type:
          - array
          - string
          items:
            type: string
        target:
          type: string
          default: population
          enum:
          - population
          - selected
          description: Whose effect is wanted when there is selection.
        given:
          description: 'A condition under the intervention: the answer is then `P(Y(a) | Z(a))`.'
          type:
          - array
          - string
          items:
            type: string
      additionalProperties: false
    BatchRequestWithGraph:
      type: object
      properties:
        graph:
          description: Text in any known format, or the node-link document.
          type:
          - string
          - object
        graph_format:
          type: string
          enum:
          - json
          - graphml
          - dot
          - dagitty
          - gml
          - mermaid
          - dagify
          - tetrad
          - causal-fusion
          - bnlearn
          - dagitty-blocks
          - csv
          description: Overrides recognition of the text's format.
        questions:
          description: Each holds `question` and that question's fields.
          type: array
          items:
            type: object
      required:
      - graph
      - questions
      additionalProperties: false
    BatchResult:
      type: object
      properties:
        answer:
          type: object
          description: What the question would answer alone.
          additionalProperties: {}
        problem:
          description: Why it was refused.
          $ref: '#/components/schemas/ProblemDocument'
      additionalProperties: false
    BatchAnswer:
      type: object
      properties:
        results:
          type: array
          description: One for each question, in order.
          items:
            $ref: '#/components/schemas/BatchResult'
      required:
      - results
      additionalProperties: false
    BatchRequest:
      type: object
      properties:
        questions:
          description: Each holds `question` and that question's fields.
          type: array
          items:
            type: object
      required:
      - questions
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: Always `ok`; trouble is an error status.
      required:
      - status
      additionalProperties: false
