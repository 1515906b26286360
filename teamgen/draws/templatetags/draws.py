from django import template

from teamgen.draws.numerals import shown

register = template.Library()
register.filter(shown)
