from django import template

from teamgen.draws.wording.figures import shown

register = template.Library()
register.filter(shown)
