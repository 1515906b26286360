from django.utils.translation import gettext as _

from rosters.common.errors import UserError


def checked_text(text: str, *, what: str, limit: int, required: bool = False) -> str:
    """Trimmed text that both databases store alike: SQLite ignores lengths, and PostgreSQL refuses NUL."""
    text = text.strip()
    if "\x00" in text:
        raise UserError(_("%(what)s holds a hidden character that cannot be stored. Type it again.") % {"what": what})
    if len(text) > limit:
        raise UserError(
            _("%(what)s can be up to %(limit)d characters long, and “%(start)s…” has %(length)d.")
            % {"what": what, "limit": limit, "start": text[:20], "length": len(text)}
        )
    if required and not text:
        raise UserError(_("%(what)s cannot be empty.") % {"what": what})
    return text
