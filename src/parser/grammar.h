/* A Bison parser, made by GNU Bison 3.8.2.  */

/* Bison interface for Yacc-like parsers in C

   Copyright (C) 1984, 1989-1990, 2000-2015, 2018-2021 Free Software Foundation,
   Inc.

   This program is free software: you can redistribute it and/or modify
   it under the terms of the GNU General Public License as published by
   the Free Software Foundation, either version 3 of the License, or
   (at your option) any later version.

   This program is distributed in the hope that it will be useful,
   but WITHOUT ANY WARRANTY; without even the implied warranty of
   MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
   GNU General Public License for more details.

   You should have received a copy of the GNU General Public License
   along with this program.  If not, see <https://www.gnu.org/licenses/>.  */

/* As a special exception, you may create a larger work that contains
   part or all of the Bison parser skeleton and distribute that work
   under terms of your choice, so long as that work isn't itself a
   parser generator using the skeleton or a modified version thereof
   as a parser skeleton.  Alternatively, if you modify or redistribute
   the parser skeleton itself, you may (at your option) remove this
   special exception, which will cause the skeleton and the resulting
   Bison output files to be licensed under the GNU General Public
   License without this special exception.

   This special exception was added by the Free Software Foundation in
   version 2.2 of Bison.  */

/* DO NOT RELY ON FEATURES THAT ARE NOT DOCUMENTED in the manual,
   especially those whose name start with YY_ or yy_.  They are
   private implementation details that can be changed or removed.  */

#ifndef YY_MBG_YY_GRAMMAR_H_INCLUDED
# define YY_MBG_YY_GRAMMAR_H_INCLUDED
/* Debug traces.  */
#ifndef MBG_YYDEBUG
# if defined YYDEBUG
#if YYDEBUG
#   define MBG_YYDEBUG 1
#  else
#   define MBG_YYDEBUG 0
#  endif
# else /* ! defined YYDEBUG */
#  define MBG_YYDEBUG 0
# endif /* ! defined YYDEBUG */
#endif  /* ! defined MBG_YYDEBUG */
#if MBG_YYDEBUG
extern int mbg_yydebug;
#endif
/* "%code requires" blocks.  */

#include "parser/parser.h"


/* Token kinds.  */
#ifndef MBG_YYTOKENTYPE
# define MBG_YYTOKENTYPE
  enum mbg_yytokentype
  {
    TOKEN_MBG_YYEMPTY = -2,
    TOKEN_YYEOF = 0,               /* "end of file"  */
    TOKEN_MBG_YYerror = 256,       /* error  */
    TOKEN_MBG_YYUNDEF = 257,       /* "invalid token"  */
    TOKEN_START_NETWORK = 258,     /* START_NETWORK  */
    TOKEN_START_CONFIG = 259,      /* START_CONFIG  */
    TOKEN_START_RULE = 260,        /* START_RULE  */
    TOKEN_START_AEON = 261,        /* START_AEON  */
    TOKEN_START_BOOLEANNET = 262,  /* START_BOOLEANNET  */
    TOKEN_START_CELL_COLLECTIVE = 263, /* START_CELL_COLLECTIVE  */
    TOKEN_START_EXPRESSION = 264,  /* START_EXPRESSION  */
    TOKEN_NAME = 265,              /* "a name"  */
    TOKEN_VARIABLE = 266,          /* "a $variable"  */
    TOKEN_NUMBER = 267,            /* "a number"  */
    TOKEN_TRUTH = 268,             /* "TRUE or FALSE"  */
    TOKEN_STRING = 269,            /* "a string"  */
    TOKEN_NODE = 270,              /* "`node`"  */
    TOKEN_STRAY = 271,             /* STRAY  */
    TOKEN_ARROW = 272,             /* ARROW  */
    TOKEN_LINE_END = 273,          /* "the end of the line"  */
    TOKEN_REGULATION = 274,        /* "an arrow"  */
    TOKEN_UPDATE = 275,            /* "`*=`"  */
    TOKEN_RANDOM = 276,            /* "`Random`"  */
    TOKEN_RANK = 277,              /* RANK  */
    TOKEN_IMPLIES = 278,           /* IMPLIES  */
    TOKEN_IFF = 279,               /* IFF  */
    TOKEN_AEON_XOR = 280,          /* AEON_XOR  */
    TOKEN_NODE_NAME = 281,         /* "a node"  */
    TOKEN_STATE_OPEN = 282,        /* STATE_OPEN  */
    TOKEN_DASHES = 283,            /* DASHES  */
    TOKEN_NIL = 284,               /* NIL  */
    TOKEN_PROBABILITY_OPEN = 285,  /* PROBABILITY_OPEN  */
    TOKEN_RAND = 286,              /* RAND  */
    TOKEN_POP_RATIO = 287,         /* POP_RATIO  */
    TOKEN_CELL = 288,              /* "`#cell`"  */
    TOKEN_STATE_COUNT = 289,       /* "`#cell(`"  */
    TOKEN_CUSTOM_OUTPUT = 290,     /* CUSTOM_OUTPUT  */
    TOKEN_AND = 291,               /* AND  */
    TOKEN_OR = 292,                /* OR  */
    TOKEN_XOR = 293,               /* XOR  */
    TOKEN_NOT = 294,               /* NOT  */
    TOKEN_LESS_EQUAL = 295,        /* LESS_EQUAL  */
    TOKEN_GREATER_EQUAL = 296,     /* GREATER_EQUAL  */
    TOKEN_EQUAL = 297,             /* EQUAL  */
    TOKEN_NOT_EQUAL = 298          /* NOT_EQUAL  */
  };
  typedef enum mbg_yytokentype mbg_yytoken_kind_t;
#endif

/* Value type.  */
#if ! defined MBG_YYSTYPE && ! defined MBG_YYSTYPE_IS_DECLARED
union MBG_YYSTYPE
{

  double number;
  mbg_word word;
  uint32_t term;
  uint32_t count;
  mbg_columns columns;


};
typedef union MBG_YYSTYPE MBG_YYSTYPE;
# define MBG_YYSTYPE_IS_TRIVIAL 1
# define MBG_YYSTYPE_IS_DECLARED 1
#endif

/* Location type.  */
typedef mbg_span MBG_YYLTYPE;




int mbg_yyparse (void *scanner, mbg_parser *parser);

/* "%code provides" blocks.  */

int mbg_yylex(MBG_YYSTYPE *value, mbg_span *span, void *scanner);


#endif /* !YY_MBG_YY_GRAMMAR_H_INCLUDED  */
