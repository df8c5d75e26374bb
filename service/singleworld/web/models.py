from flask import Blueprint

pages = Blueprint("models", __name__)
