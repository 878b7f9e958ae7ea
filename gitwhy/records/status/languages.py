"""The words that teams use for a status, in each language."""

from gitwhy.records.document import Status

# One row per language: the words that an edit writes, in the order of COLUMNS, each followed by its synonyms.
COLUMNS = (Status.ACCEPTED, Status.PROPOSED, Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED)
LANGUAGES = (
    (
        "accepted, approved, adopted, agreed, decided, ratified, signed off, in effect, in force, enacted, "
        "confirmed, implementable",
        "proposed, proposal, draft, drafted, drafting, pending, wip, work in progress, in review, under review, "
        "review, for review, ready for review, needs review, in discussion, under discussion, discussion, "
        "discussing, rfc, open, under consideration, in consideration, considering, provisional, tentative, on hold, "
        "deferred, postponed, submitted, suggested, to be approved, to be accepted, to be decided, to be reviewed, "
        "to be discussed, undecided, unapproved, idea, awaiting approval, awaiting review, pending approval, "
        "pending review, pending acceptance, not yet accepted, not yet approved, not yet decided, last call, "
        "final comment period, request for comments, in draft, candidate",
        "rejected, declined, denied, refused, abandoned, withdrawn, cancelled, canceled, dismissed, discarded, "
        "dropped, won't do, won't fix, wontfix, won't implement, will not implement, not pursued",
        "deprecated, obsolete, retired, outdated, archived, revoked, rescinded, reverted, reversed, inactive, "
        "expired, no longer relevant, no longer valid, no longer applicable, no longer applies, no longer in force, "
        "no longer in effect, no longer active, no longer in use, depreciated, discontinued, sunset, historical, "
        "rolled back",
        "superseded, superceded, superseeded, superceeded, supersceded, replaced, overridden, obsoleted",
    ),
    (
        "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, acté, actée",
        "proposé, proposée, proposition, brouillon, en cours, en attente, en discussion, à valider",
        "rejeté, rejetée, refusé, refusée, abandonné, abandonnée",
        "déprécié, dépréciée",
        "remplacé, remplacée",
    ),
    (
        "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, freigegeben",
        "vorgeschlagen, vorschlag, entwurf, offen, in diskussion, in arbeit",
        "abgelehnt, verworfen, zurückgezogen",
        "veraltet, überholt",
        "ersetzt, abgelöst",
    ),
    (
        "aceptado, aceptada, aprobado, aprobada, adoptado, adoptada, vigente",
        "propuesto, propuesta, borrador, pendiente, en revisión",
        "rechazado, rechazada, descartado, descartada",
        "obsoleto, obsoleta, deprecado, deprecada",
        "reemplazado, reemplazada, sustituido, sustituida, superado, superada",
    ),
    (
        "aceito, aceita, aceite, aprovado, aprovada, adotado, adotada",
        "proposto, proposta, rascunho, pendente, em revisão, em discussão",
        "rejeitado, rejeitada, recusado, recusada",
        "depreciado, depreciada, descontinuado, descontinuada",
        "substituído, substituída",
    ),
    (
        "accettato, accettata, approvato, approvata",
        "bozza",
        "rifiutato, rifiutata, respinto",
        "deprecato, deprecata",
        "sostituito, sostituita",
    ),
    (
        "geaccepteerd, aanvaard, goedgekeurd, aangenomen",
        "voorgesteld, voorstel",
        "afgewezen, verworpen",
        "verouderd, vervallen",
        "vervangen",
    ),
    (
        "godkjent, akseptert, vedtatt, besluttet",
        "foreslått, forslag, utkast",
        "avvist, forkastet",
        "utdatert",
        "erstattet",
    ),
    ("godkänd, accepterad, beslutad, antagen", "föreslagen", "avvisad", "föråldrad", "ersatt"),
    (
        "zaakceptowany, zaakceptowana, zaakceptowano, przyjęty, przyjęta",
        "proponowany, proponowana",
        "odrzucony, odrzucona",
        "przestarzały",
        "zastąpiony, zastąpiona",
    ),
    (
        "принято, принят, принята, утверждено, одобрено",
        "предложено, предложен, черновик",
        "отклонено, отклонён",
        "устарело, устарел",
        "заменено, заменён",
    ),
    (
        "承認済み, 承認済, 承認, 採用済み, 採用, 採択, 受理, 決定済み, 決定, 確定",
        "提案中, 提案済み, 提案, 下書き, 検討中, 承認待ち, 保留",
        "却下, 棄却, 不採用",
        "非推奨, 廃止",
        "置換済み, 置き換え済み, 置換",
    ),
    (
        "已接受, 已采纳, 已批准, 已通过, 已採納, 接受, 采纳",
        "提议中, 提议, 已提议, 草案, 草稿, 待定",
        "已拒绝, 拒绝",
        "已弃用, 已废弃, 弃用, 废弃",
        "已取代, 已替代, 被取代, 已被取代",
    ),
    ("승인됨, 승인, 채택됨, 채택, 수락됨", "제안됨, 제안, 초안", "거부됨, 거부, 기각", "폐기됨, 폐기", "대체됨"),
)

# These are about the progress of the work. They give the status only where no other word does.
PROGRESS = {
    Status.ACCEPTED: "implemented, active, done, complete, completed, final, finalized, finalised, shipped, "
    "resolved, in use, current, delivered, amended by, amended on, umgesetzt, implementiert, aktiv, implementado, "
    "implementada, implémenté, activo, ativo",
    Status.PROPOSED: "not implemented, not yet implemented, unimplemented, in progress, planned, planning, "
    "not started, new, todo, experimental, exploring, in development",
}
