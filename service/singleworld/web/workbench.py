from flask import Blueprint

pages = Blueprint("workbench", __name__)
