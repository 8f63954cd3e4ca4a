components:
  AcceptRequest:
    properties:
      revision: {minimum: 1, type: integer}
    type: object
  Attempt:
    properties:
      error: {type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      number: {maximum: 2147483647, minimum: 0, type: integer}
      outcome:
        enum: [completed, failed, canceled, released, lost, '']
        type: string
        x-spec-enum-id: 595c658147c50e49
      started_at: {format: date-time, type: string}
      worker: {maxLength: 255, type: string}
    required: [number, started_at, worker]
    type: object
  BatchRequest:
    properties:
      aspect_ratio: {type: string}
      backend: {maxLength: 64, type: string}
      extra_style: {maxLength: 8000, type: string}
      from_proof: {type: boolean}
      guidance: {format: double, maximum: 30, minimum: 0, nullable: true, type: number}
      height: {maximum: 4096, minimum: 64, nullable: true, type: integer}
      model: {maxLength: 200, type: string}
      negative_prompt: {maxLength: 8000, type: string}
      only:
        default: needed
        enum: [missing, stale, needed, all]
        type: string
        x-spec-enum-id: ded443edee80ad1c
      prompt: {maxLength: 100000, type: string}
      seed: {format: int64, maximum: 4294967295, minimum: 0, nullable: true, type: integer}
      steps: {maximum: 200, minimum: 1, nullable: true, type: integer}
      strength: {format: double, maximum: 1, minimum: 0, nullable: true, type: number}
      surface:
        default: shot.start_frame
        enum: [scene.video, scene.still, shot.start_frame, panel.still, page.proof, page.final, cover.proof, cover.final]
        type: string
        x-spec-enum-id: e1f56c5b87bb422f
      width: {maximum: 4096, minimum: 64, nullable: true, type: integer}
      within:
        items: {format: uuid, type: string}
        type: array
    type: object
  BatchResult:
    properties:
      queued: {type: integer}
      skipped:
        items: {$ref: '#/components/schemas/Skipped'}
        type: array
    required: [queued, skipped]
    type: object
  Canceled:
    properties:
      canceled: {type: integer}
    required: [canceled]
    type: object
  Changes:
    properties:
      cursor: {type: string}
      records:
        items:
          additionalProperties: {}
          type: object
        type: array
      role: {type: string}
      slots:
        items:
          additionalProperties: {}
          type: object
        type: array
      stale:
        additionalProperties: {type: boolean}
        type: object
      whole: {type: boolean}
    required: [cursor, records, role, slots, stale, whole]
    type: object
  Character:
    properties:
      aliases:
        items: {maxLength: 500, type: string}
        type: array
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      id: {format: uuid, readOnly: true, type: string}
      name: {maxLength: 500, type: string}
      revision: {minimum: 1, type: integer}
      series: {format: uuid, readOnly: true, type: string}
    required: [deleted_at, id, name, series]
    type: object
  CharacterRequest:
    properties:
      aliases:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
    required: [name]
    type: object
  Clash:
    properties:
      field: {type: string}
      id: {format: uuid, type: string}
      kind: {type: string}
      label: {type: string}
      mine: {}
      scene: {format: uuid, type: string}
      script: {}
      slugline: {type: string}
    required: [field, id, kind, label, mine, scene, script, slugline]
    type: object
  ComicReport:
    properties:
      pages: {type: integer}
      panels: {type: integer}
      warnings:
        items: {$ref: '#/components/schemas/Notice'}
        type: array
    required: [pages, panels, warnings]
    type: object
  ComicUploadRequest:
    properties:
      file: {format: binary, type: string}
      replace: {default: false, type: boolean}
    required: [file]
    type: object
  Cover:
    properties:
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      final:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
      id: {format: uuid, readOnly: true, type: string}
      issue: {format: uuid, nullable: true, readOnly: true, type: string}
      proof:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
      revision: {minimum: 1, type: integer}
      season: {format: uuid, nullable: true, readOnly: true, type: string}
      side:
        enum: [front, back]
        readOnly: true
        type: string
        x-spec-enum-id: e2c1b44696d1bf32
    required: [deleted_at, final, id, issue, proof, season, side]
    type: object
  Error:
    properties:
      code: {type: string}
      context: {type: object}
      error: {type: string}
    required: [error, code, context]
    type: object
  Export:
    properties:
      attempts: {type: integer}
      backend: {type: string}
      error: {nullable: true, readOnly: true, type: string}
      file_name: {readOnly: true, type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      format: {type: string}
      id: {format: uuid, type: string}
      issue: {format: uuid, nullable: true, type: string}
      kind:
        enum: [image, video, refinement, export]
        type: string
        x-spec-enum-id: 79ac09690595c1cb
      options: {}
      owner: {type: string}
      progress: {format: double, type: number}
      prompt: {type: string}
      queued_at: {format: date-time, type: string}
      season: {nullable: true, readOnly: true, type: string}
      slot: {format: uuid, nullable: true, type: string}
      started_at: {format: date-time, nullable: true, type: string}
      status:
        enum: [queued, running, completed, failed, canceled]
        type: string
        x-spec-enum-id: 8c3da76cb7c4cac8
      url: {nullable: true, readOnly: true, type: string}
      waiting_on: {format: uuid, nullable: true, type: string}
      warnings:
        items: {type: string}
        type: array
    required: [attempts, backend, error, file_name, finished_at, format, id, issue, kind, options, owner, progress, prompt, queued_at, season, slot, started_at, status, url, waiting_on, warnings]
    type: object
  ExportOptionsRequest:
    properties:
      captions: {default: false, type: boolean}
      covers: {default: true, type: boolean}
      delimiter:
        enum: [comma, semicolon]
        type: string
        x-spec-enum-id: 2c8bfbbf3cdda097
      format:
        enum: [pdf, mp4, otio, edl, xml, csv, comic-pdf, cbz]
        type: string
        x-spec-enum-id: cf858927888a3203
      grid:
        enum: [1x1, 2x2, 3x2, 4x3, 1x3, 1x4, 2x3, 3x4]
        type: string
        x-spec-enum-id: a9bedf075ba4b1c8
      labels: {default: false, type: boolean}
      paper:
        enum: [a4, letter, a3, tabloid, '']
        type: string
        x-spec-enum-id: d34497650de994fa
      resolution:
        enum: [360, 480, 720, 1080]
        type: integer
        x-spec-enum-id: 53e3b09ca3531f87
      scenes:
        items: {format: uuid, type: string}
        maxItems: 2000
        nullable: true
        type: array
    required: [format]
    type: object
  ImportReport:
    properties:
      added: {type: integer}
      changed: {type: integer}
      conflicts:
        items: {$ref: '#/components/schemas/Clash'}
        type: array
      omitted: {type: integer}
      scenes: {$ref: '#/components/schemas/SceneChanges'}
      unchanged: {type: integer}
      warnings:
        items: {$ref: '#/components/schemas/Notice'}
        type: array
    required: [added, changed, conflicts, omitted, scenes, unchanged, warnings]
    type: object
  Invitation:
    properties:
      expires_at: {format: date-time, readOnly: true, type: string}
      id: {format: uuid, readOnly: true, type: string}
      invited_by: {readOnly: true, type: string}
      role:
        enum: [viewer, editor, owner]
        type: string
        x-spec-enum-id: a58cf2b2cfdb2028
    required: [expires_at, id, invited_by, role]
    type: object
  InvitationRequest:
    properties:
      role:
        enum: [viewer, editor, owner]
        type: string
        x-spec-enum-id: a58cf2b2cfdb2028
    required: [role]
    type: object
  Issue:
    properties:
      comic_locked: {type: boolean}
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      frame_rate: {maxLength: 20, type: string}
      id: {format: uuid, readOnly: true, type: string}
      number: {maximum: 2147483647, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      season: {format: uuid, nullable: true, type: string}
      series: {format: uuid, readOnly: true, type: string}
      storyboard_locked: {type: boolean}
      title: {maxLength: 500, type: string}
    required: [deleted_at, id, series, title]
    type: object
  Job:
    properties:
      attempts: {type: integer}
      backend: {type: string}
      error: {nullable: true, readOnly: true, type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      id: {format: uuid, type: string}
      issue: {format: uuid, nullable: true, type: string}
      kind:
        enum: [image, video, refinement, export]
        type: string
        x-spec-enum-id: 79ac09690595c1cb
      owner: {type: string}
      progress: {format: double, type: number}
      prompt: {type: string}
      queued_at: {format: date-time, type: string}
      slot: {format: uuid, nullable: true, type: string}
      started_at: {format: date-time, nullable: true, type: string}
      status:
        enum: [queued, running, completed, failed, canceled]
        type: string
        x-spec-enum-id: 8c3da76cb7c4cac8
      waiting_on: {format: uuid, nullable: true, type: string}
      warnings:
        items: {type: string}
        type: array
    required: [attempts, backend, error, finished_at, id, issue, kind, owner, progress, prompt, queued_at, slot, started_at, status, waiting_on, warnings]
    type: object
  JobDetail:
    properties:
      attempts: {type: integer}
      backend: {type: string}
      error: {nullable: true, readOnly: true, type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      history:
        items: {$ref: '#/components/schemas/Attempt'}
        type: array
      id: {format: uuid, type: string}
      issue: {format: uuid, nullable: true, type: string}
      kind:
        enum: [image, video, refinement, export]
        type: string
        x-spec-enum-id: 79ac09690595c1cb
      owner: {type: string}
      progress: {format: double, type: number}
      prompt: {type: string}
      queued_at: {format: date-time, type: string}
      slot: {format: uuid, nullable: true, type: string}
      started_at: {format: date-time, nullable: true, type: string}
      status:
        enum: [queued, running, completed, failed, canceled]
        type: string
        x-spec-enum-id: 8c3da76cb7c4cac8
      waiting_on: {format: uuid, nullable: true, type: string}
      warnings:
        items: {type: string}
        type: array
    required: [attempts, backend, error, finished_at, history, id, issue, kind, owner, progress, prompt, queued_at, slot, started_at, status, waiting_on, warnings]
    type: object
  JobRequest:
    properties:
      attempts: {type: integer}
      backend: {minLength: 1, type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      id: {format: uuid, type: string}
      issue: {format: uuid, nullable: true, type: string}
      kind:
        enum: [image, video, refinement, export]
        type: string
        x-spec-enum-id: 79ac09690595c1cb
      owner: {minLength: 1, type: string}
      progress: {format: double, type: number}
      prompt: {minLength: 1, type: string}
      queued_at: {format: date-time, type: string}
      slot: {format: uuid, nullable: true, type: string}
      started_at: {format: date-time, nullable: true, type: string}
      status:
        enum: [queued, running, completed, failed, canceled]
        type: string
        x-spec-enum-id: 8c3da76cb7c4cac8
      waiting_on: {format: uuid, nullable: true, type: string}
      warnings:
        items: {minLength: 1, type: string}
        type: array
    required: [attempts, backend, finished_at, id, issue, kind, owner, progress, prompt, queued_at, slot, started_at, status, waiting_on, warnings]
    type: object
  Labelled:
    properties:
      id: {format: uuid, type: string}
      label: {type: string}
    required: [id, label]
    type: object
  Link:
    properties:
      url: {type: string}
    required: [url]
    type: object
  ListedJob:
    properties:
      attempts: {type: integer}
      backend: {type: string}
      error: {nullable: true, readOnly: true, type: string}
      finished_at: {format: date-time, nullable: true, type: string}
      id: {format: uuid, type: string}
      issue: {format: uuid, nullable: true, type: string}
      issue_title: {type: string}
      kind:
        enum: [image, video, refinement, export]
        type: string
        x-spec-enum-id: 79ac09690595c1cb
      owner: {type: string}
      progress: {format: double, type: number}
      prompt: {type: string}
      queued_at: {format: date-time, type: string}
      role: {type: string}
      series: {format: uuid, type: string}
      slot: {format: uuid, nullable: true, type: string}
      started_at: {format: date-time, nullable: true, type: string}
      status:
        enum: [queued, running, completed, failed, canceled]
        type: string
        x-spec-enum-id: 8c3da76cb7c4cac8
      target: {format: uuid, type: string}
      title: {type: string}
      waiting_on: {format: uuid, nullable: true, type: string}
      warnings:
        items: {type: string}
        type: array
      worker: {nullable: true, type: string}
    required: [attempts, backend, error, finished_at, id, issue, issue_title, kind, owner, progress, prompt, queued_at, role, series, slot, started_at, status, target, title, waiting_on, warnings, worker]
    type: object
  Member:
    properties:
      id: {format: uuid, readOnly: true, type: string}
      role:
        enum: [viewer, editor, owner]
        type: string
        x-spec-enum-id: a58cf2b2cfdb2028
      series: {format: uuid, readOnly: true, type: string}
      username: {readOnly: true, type: string}
    required: [id, role, series, username]
    type: object
  MovePanelRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      page: {format: uuid, type: string}
    required: [after]
    type: object
  MoveRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
    required: [after]
    type: object
  MoveShotRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      scene: {format: uuid, type: string}
    required: [after]
    type: object
  MovedShot:
    properties:
      from_scene: {type: string}
      id: {format: uuid, type: string}
      label: {type: string}
      to_scene: {type: string}
    required: [from_scene, id, label, to_scene]
    type: object
  NewCoverRequest:
    properties:
      description: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      side:
        enum: [front, back]
        type: string
        x-spec-enum-id: e2c1b44696d1bf32
    required: [side]
    type: object
  NewIssueRequest:
    properties:
      comic_locked: {type: boolean}
      frame_rate: {maxLength: 20, minLength: 1, type: string}
      number: {maximum: 2147483647, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      season: {format: uuid, nullable: true, type: string}
      series: {format: uuid, type: string}
      storyboard_locked: {type: boolean}
      title: {maxLength: 500, minLength: 1, type: string}
    required: [series, title]
    type: object
  NewMemberRequest:
    properties:
      role:
        enum: [viewer, editor, owner]
        type: string
        x-spec-enum-id: a58cf2b2cfdb2028
      username: {minLength: 1, type: string}
    required: [role, username]
    type: object
  NewPageRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      raw_text: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      scene_heading: {maxLength: 500, type: string}
      scene_number: {maximum: 2147483647, minimum: 0, nullable: true, type: integer}
    type: object
  NewPanelRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      caption: {maxLength: 100000, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      revision: {minimum: 1, type: integer}
      sfx: {maxLength: 100000, type: string}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  NewSceneRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      characters:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      label: {maxLength: 40, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
      slugline: {maxLength: 500, type: string}
    type: object
  NewShotRequest:
    properties:
      after: {format: uuid, nullable: true, type: string, writeOnly: true}
      characters:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      continues: {format: uuid, nullable: true, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      direction:
        enum: [left, right, neutral, '']
        type: string
        x-spec-enum-id: eb6c874b341564fd
      duration_frames: {maximum: 86400, minimum: 1, type: integer}
      label: {maxLength: 40, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  Notice:
    properties:
      line: {type: integer}
      message: {type: string}
    required: [line, message]
    type: object
  Page:
    properties:
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      final:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
      id: {format: uuid, readOnly: true, type: string}
      issue: {format: uuid, readOnly: true, type: string}
      panels:
        items: {$ref: '#/components/schemas/Panel'}
        readOnly: true
        type: array
      position: {nullable: true, readOnly: true, type: integer}
      proof:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
      raw_text: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      scene_heading: {maxLength: 500, type: string}
      scene_number: {maximum: 2147483647, minimum: 0, nullable: true, type: integer}
    required: [deleted_at, final, id, issue, panels, position, proof]
    type: object
  PaginatedCharacterList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Character'}
        type: array
    required: [results, next]
    type: object
  PaginatedCoverList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Cover'}
        type: array
    required: [results, next]
    type: object
  PaginatedExportList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Export'}
        type: array
    required: [results, next]
    type: object
  PaginatedInvitationList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Invitation'}
        type: array
    required: [results, next]
    type: object
  PaginatedIssueList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Issue'}
        type: array
    required: [results, next]
    type: object
  PaginatedJobList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Job'}
        type: array
    required: [results, next]
    type: object
  PaginatedMemberList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Member'}
        type: array
    required: [results, next]
    type: object
  PaginatedPageList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Page'}
        type: array
    required: [results, next]
    type: object
  PaginatedPanelList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Panel'}
        type: array
    required: [results, next]
    type: object
  PaginatedPlaceList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Place'}
        type: array
    required: [results, next]
    type: object
  PaginatedRefinementList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Refinement'}
        type: array
    required: [results, next]
    type: object
  PaginatedSceneList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Scene'}
        type: array
    required: [results, next]
    type: object
  PaginatedSeasonList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Season'}
        type: array
    required: [results, next]
    type: object
  PaginatedSeriesList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Series'}
        type: array
    required: [results, next]
    type: object
  PaginatedShotList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Shot'}
        type: array
    required: [results, next]
    type: object
  PaginatedTakeList:
    properties:
      next: {format: uri, nullable: true, type: string}
      results:
        items: {$ref: '#/components/schemas/Take'}
        type: array
    required: [results, next]
    type: object
  Panel:
    properties:
      caption: {maxLength: 100000, type: string}
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/Speech'}
        type: array
      id: {format: uuid, readOnly: true, type: string}
      page: {format: uuid, readOnly: true, type: string}
      position: {nullable: true, readOnly: true, type: integer}
      revision: {minimum: 1, type: integer}
      sfx: {maxLength: 100000, type: string}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
      still:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
    required: [deleted_at, id, page, position, still]
    type: object
  PanelRequest:
    properties:
      caption: {maxLength: 100000, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      revision: {minimum: 1, type: integer}
      sfx: {maxLength: 100000, type: string}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  PatchedCharacterRequest:
    properties:
      aliases:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
    type: object
  PatchedCoverRequest:
    properties:
      description: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
    type: object
  PatchedIssueRequest:
    properties:
      comic_locked: {type: boolean}
      frame_rate: {maxLength: 20, minLength: 1, type: string}
      number: {maximum: 2147483647, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      season: {format: uuid, nullable: true, type: string}
      storyboard_locked: {type: boolean}
      title: {maxLength: 500, minLength: 1, type: string}
    type: object
  PatchedMemberRequest:
    properties:
      role:
        enum: [viewer, editor, owner]
        type: string
        x-spec-enum-id: a58cf2b2cfdb2028
    type: object
  PatchedPageRequest:
    properties:
      raw_text: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      scene_heading: {maxLength: 500, type: string}
      scene_number: {maximum: 2147483647, minimum: 0, nullable: true, type: integer}
    type: object
  PatchedPanelRequest:
    properties:
      caption: {maxLength: 100000, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      revision: {minimum: 1, type: integer}
      sfx: {maxLength: 100000, type: string}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  PatchedPlaceRequest:
    properties:
      aliases:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
    type: object
  PatchedSceneRequest:
    properties:
      characters:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      label: {maxLength: 40, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
      slugline: {maxLength: 500, type: string}
    type: object
  PatchedSeasonRequest:
    properties:
      logline: {maxLength: 100000, type: string}
      number: {maximum: 32767, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      synopsis: {maxLength: 100000, type: string}
      title: {maxLength: 500, type: string}
    type: object
  PatchedSeriesRequest:
    properties:
      aspect_ratio: {maxLength: 20, minLength: 1, type: string}
      author: {maxLength: 500, type: string}
      image_backend: {maxLength: 64, type: string}
      logline: {maxLength: 100000, type: string}
      masthead: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      negative_prompt: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      style: {maxLength: 100000, type: string}
      video_backend: {maxLength: 64, type: string}
    type: object
  PatchedShotRequest:
    properties:
      characters:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      continues: {format: uuid, nullable: true, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      direction:
        enum: [left, right, neutral, '']
        type: string
        x-spec-enum-id: eb6c874b341564fd
      duration_frames: {maximum: 86400, minimum: 1, type: integer}
      label: {maxLength: 40, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  Place:
    properties:
      aliases:
        items: {maxLength: 500, type: string}
        type: array
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      id: {format: uuid, readOnly: true, type: string}
      name: {maxLength: 500, type: string}
      revision: {minimum: 1, type: integer}
      series: {format: uuid, readOnly: true, type: string}
    required: [deleted_at, id, name, series]
    type: object
  PlaceRequest:
    properties:
      aliases:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      description: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
    required: [name]
    type: object
  PrintRenderRequest:
    properties:
      aspect_ratio: {type: string}
      backend: {maxLength: 64, type: string}
      extra_style: {maxLength: 8000, type: string}
      from_proof: {type: boolean}
      guidance: {format: double, maximum: 30, minimum: 0, nullable: true, type: number}
      height: {maximum: 4096, minimum: 64, nullable: true, type: integer}
      model: {maxLength: 200, type: string}
      negative_prompt: {maxLength: 8000, type: string}
      prompt: {maxLength: 100000, type: string}
      seed: {format: int64, maximum: 4294967295, minimum: 0, nullable: true, type: integer}
      steps: {maximum: 200, minimum: 1, nullable: true, type: integer}
      strength: {format: double, maximum: 1, minimum: 0, nullable: true, type: number}
      variant:
        default: proof
        enum: [proof, final]
        type: string
        x-spec-enum-id: e8a6a5851c7e93c0
      width: {maximum: 4096, minimum: 64, nullable: true, type: integer}
    type: object
  QueueJobs:
    properties:
      failed:
        items: {$ref: '#/components/schemas/ListedJob'}
        type: array
      next:
        items: {$ref: '#/components/schemas/ListedJob'}
        type: array
      running:
        items: {$ref: '#/components/schemas/ListedJob'}
        type: array
    required: [failed, next, running]
    type: object
  QueueState:
    properties:
      name: {type: string}
      outage: {type: string}
      queued: {type: integer}
      running: {type: integer}
      seconds_each: {format: double, nullable: true, type: number}
      seconds_left: {format: double, nullable: true, type: number}
      workers: {nullable: true, type: integer}
    required: [name, outage, queued, running, seconds_each, seconds_left, workers]
    type: object
  Queues:
    properties:
      queues:
        items: {$ref: '#/components/schemas/QueueState'}
        type: array
      workers:
        items: {$ref: '#/components/schemas/Worker'}
        nullable: true
        type: array
    required: [queues, workers]
    type: object
  RefineRequest:
    properties:
      instruction: {maxLength: 2000, type: string}
      model: {maxLength: 200, type: string}
    type: object
  Refinement:
    properties:
      created_at: {format: date-time, type: string}
      id: {format: uuid, type: string}
      job: {format: uuid, type: string}
      model: {type: string}
      previous_text: {type: string}
      state:
        enum: [applied, suggested, dismissed, reverted]
        type: string
        x-spec-enum-id: 75b4fccc504a615d
      target: {format: uuid, type: string}
      target_type: {readOnly: true, type: string}
      text: {type: string}
    required: [created_at, id, job, model, previous_text, state, target, target_type, text]
    type: object
  RenderRequest:
    properties:
      aspect_ratio: {type: string}
      backend: {maxLength: 64, type: string}
      extra_style: {maxLength: 8000, type: string}
      guidance: {format: double, maximum: 30, minimum: 0, nullable: true, type: number}
      height: {maximum: 4096, minimum: 64, nullable: true, type: integer}
      model: {maxLength: 200, type: string}
      negative_prompt: {maxLength: 8000, type: string}
      prompt: {maxLength: 100000, type: string}
      seed: {format: int64, maximum: 4294967295, minimum: 0, nullable: true, type: integer}
      steps: {maximum: 200, minimum: 1, nullable: true, type: integer}
      strength: {format: double, maximum: 1, minimum: 0, nullable: true, type: number}
      width: {maximum: 4096, minimum: 64, nullable: true, type: integer}
    type: object
  Renumbered:
    properties:
      changed: {type: integer}
    required: [changed]
    type: object
  ResolveRequest:
    properties:
      field:
        enum: [slugline, description, dialogue, omitted]
        type: string
        x-spec-enum-id: 282c4adb644595ef
      keep:
        enum: [mine, script]
        type: string
        x-spec-enum-id: 9876db36ecac0829
      revision: {type: integer}
    required: [field, keep]
    type: object
  RetimedShot:
    properties:
      from_frames: {type: integer}
      id: {format: uuid, type: string}
      label: {type: string}
      to_frames: {type: integer}
    required: [from_frames, id, label, to_frames]
    type: object
  Scene:
    properties:
      characters:
        items: {maxLength: 500, type: string}
        type: array
      conflicts: {readOnly: true}
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      id: {format: uuid, readOnly: true, type: string}
      issue: {format: uuid, readOnly: true, type: string}
      label: {maxLength: 40, type: string}
      omitted: {readOnly: true, type: boolean}
      position: {nullable: true, readOnly: true, type: integer}
      revision: {minimum: 1, type: integer}
      shots:
        items: {$ref: '#/components/schemas/Shot'}
        readOnly: true
        type: array
      slugline: {maxLength: 500, type: string}
      still:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
      video:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
    required: [conflicts, deleted_at, id, issue, omitted, position, shots, still, video]
    type: object
  SceneChange:
    properties:
      former_label: {type: string}
      former_slugline: {type: string}
      id: {format: uuid, nullable: true, type: string}
      index: {nullable: true, type: integer}
      label: {type: string}
      shots: {$ref: '#/components/schemas/ShotCounts'}
      slugline: {type: string}
    required: [former_label, former_slugline, id, index, label, shots, slugline]
    type: object
  SceneChanges:
    properties:
      added:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      changed:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      deleted:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      moved:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      omitted:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      restored:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
      unchanged:
        items: {$ref: '#/components/schemas/SceneChange'}
        type: array
    required: [added, changed, deleted, moved, omitted, restored, unchanged]
    type: object
  ScriptUploadRequest:
    properties:
      dry_run: {default: false, type: boolean}
      file: {format: binary, type: string}
      matches: {}
    required: [file]
    type: object
  Season:
    properties:
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      id: {format: uuid, readOnly: true, type: string}
      logline: {maxLength: 100000, type: string}
      number: {maximum: 32767, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      series: {format: uuid, readOnly: true, type: string}
      synopsis: {maxLength: 100000, type: string}
      title: {maxLength: 500, type: string}
    required: [deleted_at, id, series]
    type: object
  SeasonRequest:
    properties:
      logline: {maxLength: 100000, type: string}
      number: {maximum: 32767, minimum: 0, type: integer}
      revision: {minimum: 1, type: integer}
      synopsis: {maxLength: 100000, type: string}
      title: {maxLength: 500, type: string}
    type: object
  Series:
    properties:
      aspect_ratio: {maxLength: 20, type: string}
      author: {maxLength: 500, type: string}
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      id: {format: uuid, readOnly: true, type: string}
      image_backend: {maxLength: 64, type: string}
      logline: {maxLength: 100000, type: string}
      masthead: {maxLength: 100000, type: string}
      name: {maxLength: 500, type: string}
      negative_prompt: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      style: {maxLength: 100000, type: string}
      video_backend: {maxLength: 64, type: string}
    required: [deleted_at, id, name]
    type: object
  SeriesRequest:
    properties:
      aspect_ratio: {maxLength: 20, minLength: 1, type: string}
      author: {maxLength: 500, type: string}
      image_backend: {maxLength: 64, type: string}
      logline: {maxLength: 100000, type: string}
      masthead: {maxLength: 100000, type: string}
      name: {maxLength: 500, minLength: 1, type: string}
      negative_prompt: {maxLength: 100000, type: string}
      revision: {minimum: 1, type: integer}
      style: {maxLength: 100000, type: string}
      video_backend: {maxLength: 64, type: string}
    required: [name]
    type: object
  Shot:
    properties:
      characters:
        items: {maxLength: 500, type: string}
        type: array
      conflicts: {readOnly: true}
      continues: {format: uuid, nullable: true, type: string}
      deleted_at: {format: date-time, nullable: true, readOnly: true, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/Speech'}
        type: array
      direction:
        enum: [left, right, neutral, '']
        type: string
        x-spec-enum-id: eb6c874b341564fd
      duration_frames: {maximum: 86400, minimum: 1, type: integer}
      id: {format: uuid, readOnly: true, type: string}
      label: {maxLength: 40, type: string}
      omitted: {readOnly: true, type: boolean}
      position: {nullable: true, readOnly: true, type: integer}
      revision: {minimum: 1, type: integer}
      scene: {format: uuid, readOnly: true, type: string}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
      start_frame:
        allOf:
        - {$ref: '#/components/schemas/Slot'}
        readOnly: true
    required: [conflicts, deleted_at, id, omitted, position, scene, start_frame]
    type: object
  ShotCounts:
    properties:
      added: {type: integer}
      changed: {type: integer}
      moved: {type: integer}
      omitted: {type: integer}
      restored: {type: integer}
    required: [added, changed, moved, omitted, restored]
    type: object
  ShotRequest:
    properties:
      characters:
        items: {maxLength: 500, minLength: 1, type: string}
        type: array
      continues: {format: uuid, nullable: true, type: string}
      description: {maxLength: 100000, type: string}
      dialogue:
        items: {$ref: '#/components/schemas/SpeechRequest'}
        type: array
      direction:
        enum: [left, right, neutral, '']
        type: string
        x-spec-enum-id: eb6c874b341564fd
      duration_frames: {maximum: 86400, minimum: 1, type: integer}
      label: {maxLength: 40, minLength: 1, type: string}
      revision: {minimum: 1, type: integer}
      size:
        enum: [extreme-wide, wide, medium, close, extreme-close, over-the-shoulder, two-shot, pov, insert, '']
        type: string
        x-spec-enum-id: b97222dae97b2a0f
    type: object
  Skipped:
    properties:
      code: {type: string}
      error: {type: string}
      id: {format: uuid, type: string}
    required: [code, error, id]
    type: object
  Slot:
    properties:
      id: {format: uuid, type: string}
      job:
        allOf:
        - {$ref: '#/components/schemas/Job'}
        nullable: true
      stale: {readOnly: true, type: boolean}
      take:
        allOf:
        - {$ref: '#/components/schemas/Take'}
        nullable: true
    required: [id, job, stale, take]
    type: object
  SlotRequest:
    properties:
      id: {format: uuid, type: string}
      job:
        allOf:
        - {$ref: '#/components/schemas/JobRequest'}
        nullable: true
      take:
        allOf:
        - {$ref: '#/components/schemas/TakeRequest'}
        nullable: true
    required: [id, job, take]
    type: object
  Speech:
    properties:
      character: {maxLength: 500, type: string}
      line: {maxLength: 100000, type: string}
      manner: {maxLength: 500, type: string}
    required: [line]
    type: object
  SpeechRequest:
    properties:
      character: {maxLength: 500, type: string}
      line: {maxLength: 100000, type: string}
      manner: {maxLength: 500, type: string}
    required: [line]
    type: object
  Take:
    properties:
      backend: {type: string}
      content_type: {type: string}
      created_at: {format: date-time, type: string}
      height: {nullable: true, type: integer}
      id: {format: uuid, type: string}
      job: {format: uuid, nullable: true, type: string}
      model: {type: string}
      prompt: {type: string}
      seed: {nullable: true, type: integer}
      slot: {format: uuid, type: string}
      thumbnail_url: {readOnly: true, type: string}
      url: {readOnly: true, type: string}
      width: {nullable: true, type: integer}
    required: [backend, content_type, created_at, height, id, job, model, prompt, seed, slot, thumbnail_url, url, width]
    type: object
  TakeRequest:
    properties:
      backend: {minLength: 1, type: string}
      content_type: {minLength: 1, type: string}
      created_at: {format: date-time, type: string}
      height: {nullable: true, type: integer}
      id: {format: uuid, type: string}
      job: {format: uuid, nullable: true, type: string}
      model: {minLength: 1, type: string}
      prompt: {minLength: 1, type: string}
      seed: {nullable: true, type: integer}
      slot: {format: uuid, type: string}
      width: {nullable: true, type: integer}
    required: [backend, content_type, created_at, height, id, job, model, prompt, seed, slot, width]
    type: object
  TimelineReport:
    properties:
      absent:
        items: {$ref: '#/components/schemas/Labelled'}
        type: array
      matched: {type: integer}
      moved_scenes:
        items: {$ref: '#/components/schemas/Labelled'}
        type: array
      moved_shots:
        items: {$ref: '#/components/schemas/MovedShot'}
        type: array
      retimed:
        items: {$ref: '#/components/schemas/RetimedShot'}
        type: array
      unknown:
        items: {$ref: '#/components/schemas/UnknownClip'}
        type: array
      warnings:
        items: {type: string}
        type: array
    required: [absent, matched, moved_scenes, moved_shots, retimed, unknown, warnings]
    type: object
  TimelineUploadRequest:
    properties:
      dry_run: {default: false, type: boolean}
      file: {format: binary, type: string}
    required: [file]
    type: object
  UnknownClip:
    properties:
      at: {type: string}
      name: {type: string}
    required: [at, name]
    type: object
  UploadRequest:
    properties:
      file: {format: binary, type: string}
    required: [file]
    type: object
  Worker:
    properties:
      name: {type: string}
      queues:
        items: {type: string}
        type: array
    required: [name, queues]
    type: object
operations:
  DELETE /api/v1/characters/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/covers/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/invitations/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/issues/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/members/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/pages/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/panels/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/places/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/scenes/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/seasons/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/series/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  DELETE /api/v1/shots/{}/:
    gives 204 nothing: {}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/characters/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Character'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/covers/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Cover'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/exports/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedExportList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query issue: {format: uuid, type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
        query season: {format: uuid, type: string}
        query series: {format: uuid, type: string}
  GET /api/v1/exports/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Export'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/exports/{}/file/:
    gives 200 */*: {format: binary, type: string}
    gives 206 */*: {format: binary, type: string}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/issues/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedIssueList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
        query series: {format: uuid, type: string}
  GET /api/v1/issues/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Issue'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/issues/{}/changes/:
    gives 200 application/json: {$ref: '#/components/schemas/Changes'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query check:
          default: changed
          enum: [none, changed, all]
          minLength: 1
          type: string
          x-spec-enum-id: 0fbca5ceac3054cb
        query since: {default: '', type: string}
  GET /api/v1/issues/{}/covers/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedCoverList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/issues/{}/exports/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedExportList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/issues/{}/pages/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedPageList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/issues/{}/scenes/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedSceneList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/jobs/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedJobList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query issue: {format: uuid, type: string}
        query kind:
          enum: [image, video, refinement, export]
          minLength: 1
          type: string
          x-spec-enum-id: 79ac09690595c1cb
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
        query owner: {minLength: 1, type: string}
        query series: {format: uuid, type: string}
        query slot: {format: uuid, type: string}
        query status: {minLength: 1, type: string}
  GET /api/v1/jobs/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/JobDetail'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/members/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Member'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/pages/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Page'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/pages/{}/panels/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedPanelList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/panels/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Panel'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/panels/{}/refinements/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedRefinementList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/places/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Place'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/queue/:
    gives 200 application/json: {$ref: '#/components/schemas/Queues'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/queue/jobs/:
    gives 200 application/json: {$ref: '#/components/schemas/QueueJobs'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/refinements/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedRefinementList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query issue: {format: uuid, type: string}
        query job: {format: uuid, type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
        query state:
          enum: [applied, suggested, dismissed, reverted]
          minLength: 1
          type: string
          x-spec-enum-id: 75b4fccc504a615d
  GET /api/v1/refinements/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Refinement'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/scenes/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/scenes/{}/refinements/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedRefinementList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/scenes/{}/shots/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedShotList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/seasons/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Season'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/seasons/{}/covers/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedCoverList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/seasons/{}/exports/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedExportList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/series/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedSeriesList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/series/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Series'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/series/{}/changes/:
    gives 200 application/json: {$ref: '#/components/schemas/Changes'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query check:
          default: changed
          enum: [none, changed, all]
          minLength: 1
          type: string
          x-spec-enum-id: 0fbca5ceac3054cb
        query since: {default: '', type: string}
  GET /api/v1/series/{}/characters/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedCharacterList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/series/{}/invitations/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedInvitationList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/series/{}/members/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedMemberList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/series/{}/places/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedPlaceList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/series/{}/seasons/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedSeasonList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query deleted: {default: false, type: boolean}
  GET /api/v1/shots/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/shots/{}/refinements/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedRefinementList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/slots/{}/takes/:
    gives 200 application/json: {$ref: '#/components/schemas/PaginatedTakeList'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        query cursor: {type: string}
        query limit: {default: 200, maximum: 1000, minimum: 1, type: integer}
  GET /api/v1/takes/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Take'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/takes/{}/file/:
    gives 200 */*: {format: binary, type: string}
    gives 206 */*: {format: binary, type: string}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  GET /api/v1/takes/{}/thumbnail/:
    gives 200 image/jpeg: {format: binary, type: string}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  PATCH /api/v1/characters/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Character'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedCharacterRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedCharacterRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedCharacterRequest'}
    takes parameters: {}
  PATCH /api/v1/covers/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Cover'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedCoverRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedCoverRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedCoverRequest'}
    takes parameters: {}
  PATCH /api/v1/issues/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Issue'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedIssueRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedIssueRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedIssueRequest'}
    takes parameters: {}
  PATCH /api/v1/members/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Member'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedMemberRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedMemberRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedMemberRequest'}
    takes parameters: {}
  PATCH /api/v1/pages/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Page'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedPageRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedPageRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedPageRequest'}
    takes parameters: {}
  PATCH /api/v1/panels/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Panel'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedPanelRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedPanelRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedPanelRequest'}
    takes parameters: {}
  PATCH /api/v1/places/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Place'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedPlaceRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedPlaceRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedPlaceRequest'}
    takes parameters: {}
  PATCH /api/v1/scenes/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedSceneRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedSceneRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedSceneRequest'}
    takes parameters: {}
  PATCH /api/v1/seasons/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Season'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedSeasonRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedSeasonRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedSeasonRequest'}
    takes parameters: {}
  PATCH /api/v1/series/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Series'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedSeriesRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedSeriesRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedSeriesRequest'}
    takes parameters: {}
  PATCH /api/v1/shots/{}/:
    gives 200 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PatchedShotRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PatchedShotRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PatchedShotRequest'}
    takes parameters: {}
  POST /api/v1/characters/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Character'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/covers/{}/render/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/covers/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Cover'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/exports/{}/cancel/:
    gives 200 application/json: {$ref: '#/components/schemas/Export'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/issues/:
    gives 201 application/json: {$ref: '#/components/schemas/Issue'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewIssueRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewIssueRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewIssueRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/cancel/:
    gives 200 application/json: {$ref: '#/components/schemas/Canceled'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/issues/{}/comic-script/:
    gives 200 application/json: {$ref: '#/components/schemas/ComicReport'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes multipart/form-data: {$ref: '#/components/schemas/ComicUploadRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/covers/:
    gives 201 application/json: {$ref: '#/components/schemas/Cover'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewCoverRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewCoverRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewCoverRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/exports/:
    gives 202 application/json: {$ref: '#/components/schemas/Export'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/issues/{}/pages/:
    gives 201 application/json: {$ref: '#/components/schemas/Page'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewPageRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewPageRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewPageRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/render/:
    gives 202 application/json: {$ref: '#/components/schemas/BatchResult'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/BatchRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/BatchRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/BatchRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/renumber/:
    gives 200 application/json: {$ref: '#/components/schemas/Renumbered'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/issues/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Issue'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/issues/{}/scenes/:
    gives 201 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewSceneRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewSceneRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewSceneRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/script/:
    gives 200 application/json: {$ref: '#/components/schemas/ImportReport'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes multipart/form-data: {$ref: '#/components/schemas/ScriptUploadRequest'}
    takes parameters: {}
  POST /api/v1/issues/{}/timeline/:
    gives 200 application/json: {$ref: '#/components/schemas/TimelineReport'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes multipart/form-data: {$ref: '#/components/schemas/TimelineUploadRequest'}
    takes parameters: {}
  POST /api/v1/jobs/{}/cancel/:
    gives 200 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/jobs/{}/retry/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/members/{}/password-reset/:
    gives 201 application/json: {$ref: '#/components/schemas/Link'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/pages/{}/move/:
    gives 200 application/json: {$ref: '#/components/schemas/Page'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/MoveRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/MoveRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/MoveRequest'}
    takes parameters: {}
  POST /api/v1/pages/{}/panels/:
    gives 201 application/json: {$ref: '#/components/schemas/Panel'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewPanelRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewPanelRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewPanelRequest'}
    takes parameters: {}
  POST /api/v1/pages/{}/render/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PrintRenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/pages/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Page'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/panels/{}/move/:
    gives 200 application/json: {$ref: '#/components/schemas/Panel'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/MovePanelRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/MovePanelRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/MovePanelRequest'}
    takes parameters: {}
  POST /api/v1/panels/{}/refine/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RefineRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RefineRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RefineRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/panels/{}/render/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/panels/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Panel'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/places/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Place'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/refinements/{}/accept/:
    gives 200 application/json: {$ref: '#/components/schemas/Refinement'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/AcceptRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/AcceptRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/AcceptRequest'}
    takes parameters: {}
  POST /api/v1/refinements/{}/dismiss/:
    gives 200 application/json: {$ref: '#/components/schemas/Refinement'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/refinements/{}/revert/:
    gives 200 application/json: {$ref: '#/components/schemas/Refinement'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/scenes/{}/move/:
    gives 200 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/MoveRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/MoveRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/MoveRequest'}
    takes parameters: {}
  POST /api/v1/scenes/{}/refine/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RefineRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RefineRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RefineRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/scenes/{}/resolve/:
    gives 200 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/ResolveRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/ResolveRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/ResolveRequest'}
    takes parameters: {}
  POST /api/v1/scenes/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Scene'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/scenes/{}/shots/:
    gives 201 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewShotRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewShotRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewShotRequest'}
    takes parameters: {}
  POST /api/v1/scenes/{}/still/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/scenes/{}/video/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/seasons/{}/covers/:
    gives 201 application/json: {$ref: '#/components/schemas/Cover'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewCoverRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewCoverRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewCoverRequest'}
    takes parameters: {}
  POST /api/v1/seasons/{}/exports/:
    gives 202 application/json: {$ref: '#/components/schemas/Export'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/ExportOptionsRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/seasons/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Season'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/series/:
    gives 201 application/json: {$ref: '#/components/schemas/Series'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/SeriesRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/SeriesRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/SeriesRequest'}
    takes parameters: {}
  POST /api/v1/series/{}/characters/:
    gives 201 application/json: {$ref: '#/components/schemas/Character'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/CharacterRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/CharacterRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/CharacterRequest'}
    takes parameters: {}
  POST /api/v1/series/{}/invitations/:
    gives 201 application/json: {$ref: '#/components/schemas/Link'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/InvitationRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/InvitationRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/InvitationRequest'}
    takes parameters: {}
  POST /api/v1/series/{}/members/:
    gives 201 application/json: {$ref: '#/components/schemas/Member'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/NewMemberRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/NewMemberRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/NewMemberRequest'}
    takes parameters: {}
  POST /api/v1/series/{}/places/:
    gives 201 application/json: {$ref: '#/components/schemas/Place'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/PlaceRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/PlaceRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/PlaceRequest'}
    takes parameters: {}
  POST /api/v1/series/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Series'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/series/{}/seasons/:
    gives 201 application/json: {$ref: '#/components/schemas/Season'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/SeasonRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/SeasonRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/SeasonRequest'}
    takes parameters: {}
  POST /api/v1/shots/{}/move/:
    gives 200 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/MoveShotRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/MoveShotRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/MoveShotRequest'}
    takes parameters: {}
  POST /api/v1/shots/{}/refine/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RefineRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RefineRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RefineRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/shots/{}/render/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/RenderRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/RenderRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/RenderRequest'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/shots/{}/resolve/:
    gives 200 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes application/json: {$ref: '#/components/schemas/ResolveRequest'}
    takes application/x-www-form-urlencoded: {$ref: '#/components/schemas/ResolveRequest'}
    takes multipart/form-data: {$ref: '#/components/schemas/ResolveRequest'}
    takes parameters: {}
  POST /api/v1/shots/{}/restore/:
    gives 200 application/json: {$ref: '#/components/schemas/Shot'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/slots/{}/takes/:
    gives 201 application/json: {$ref: '#/components/schemas/Take'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes multipart/form-data: {$ref: '#/components/schemas/UploadRequest'}
    takes parameters: {}
  POST /api/v1/takes/{}/pick/:
    gives 200 application/json: {$ref: '#/components/schemas/Take'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters: {}
  POST /api/v1/takes/{}/reproduce/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
  POST /api/v1/takes/{}/reroll/:
    gives 202 application/json: {$ref: '#/components/schemas/Job'}
    gives 4XX application/json: {$ref: '#/components/schemas/Error'}
    takes parameters:
      properties:
        header Idempotency-Key: {type: string}
