/* A Bison parser, made by GNU Bison 3.8.2.  */

/* Bison implementation for Yacc-like parsers in C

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

/* C LALR(1) parser skeleton written by Richard Stallman, by
   simplifying the original so-called "semantic" parser.  */

/* DO NOT RELY ON FEATURES THAT ARE NOT DOCUMENTED in the manual,
   especially those whose name start with YY_ or yy_.  They are
   private implementation details that can be changed or removed.  */

/* All symbols defined below should begin with yy or YY, to avoid
   infringing on user name space.  This should be done even for local
   variables, as they might otherwise be expanded by user macros.
   There are some unavoidable exceptions within include files to
   define necessary library symbols; they are noted "INFRINGES ON
   USER NAME SPACE" below.  */

/* Identify Bison output, and Bison version.  */
#define YYBISON 30802

/* Bison version string.  */
#define YYBISON_VERSION "3.8.2"

/* Skeleton name.  */
#define YYSKELETON_NAME "yacc.c"

/* Pure parsers.  */
#define YYPURE 2

/* Push parsers.  */
#define YYPUSH 0

/* Pull parsers.  */
#define YYPULL 1

/* Substitute the type names.  */
#define YYSTYPE         MBG_YYSTYPE
#define YYLTYPE         MBG_YYLTYPE
/* Substitute the variable and function names.  */
#define yyparse         mbg_yyparse
#define yylex           mbg_yylex
#define yyerror         mbg_yyerror
#define yydebug         mbg_yydebug
#define yynerrs         mbg_yynerrs


# ifndef YY_CAST
#  ifdef __cplusplus
#   define YY_CAST(Type, Val) static_cast<Type> (Val)
#   define YY_REINTERPRET_CAST(Type, Val) reinterpret_cast<Type> (Val)
#  else
#   define YY_CAST(Type, Val) ((Type) (Val))
#   define YY_REINTERPRET_CAST(Type, Val) ((Type) (Val))
#  endif
# endif
# ifndef YY_NULLPTR
#  if defined __cplusplus
#   if 201103L <= __cplusplus
#    define YY_NULLPTR nullptr
#   else
#    define YY_NULLPTR 0
#   endif
#  else
#   define YY_NULLPTR ((void*)0)
#  endif
# endif

#include "grammar.h"
/* Symbol kind.  */
enum yysymbol_kind_t
{
  YYSYMBOL_YYEMPTY = -2,
  YYSYMBOL_YYEOF = 0,                      /* "end of file"  */
  YYSYMBOL_YYerror = 1,                    /* error  */
  YYSYMBOL_YYUNDEF = 2,                    /* "invalid token"  */
  YYSYMBOL_START_NETWORK = 3,              /* START_NETWORK  */
  YYSYMBOL_START_CONFIG = 4,               /* START_CONFIG  */
  YYSYMBOL_START_RULE = 5,                 /* START_RULE  */
  YYSYMBOL_START_AEON = 6,                 /* START_AEON  */
  YYSYMBOL_START_BOOLEANNET = 7,           /* START_BOOLEANNET  */
  YYSYMBOL_START_CELL_COLLECTIVE = 8,      /* START_CELL_COLLECTIVE  */
  YYSYMBOL_START_EXPRESSION = 9,           /* START_EXPRESSION  */
  YYSYMBOL_NAME = 10,                      /* "a name"  */
  YYSYMBOL_VARIABLE = 11,                  /* "a $variable"  */
  YYSYMBOL_NUMBER = 12,                    /* "a number"  */
  YYSYMBOL_TRUTH = 13,                     /* "TRUE or FALSE"  */
  YYSYMBOL_STRING = 14,                    /* "a string"  */
  YYSYMBOL_NODE = 15,                      /* "`node`"  */
  YYSYMBOL_STRAY = 16,                     /* STRAY  */
  YYSYMBOL_ARROW = 17,                     /* ARROW  */
  YYSYMBOL_LINE_END = 18,                  /* "the end of the line"  */
  YYSYMBOL_REGULATION = 19,                /* "an arrow"  */
  YYSYMBOL_UPDATE = 20,                    /* "`*=`"  */
  YYSYMBOL_RANDOM = 21,                    /* "`Random`"  */
  YYSYMBOL_RANK = 22,                      /* RANK  */
  YYSYMBOL_IMPLIES = 23,                   /* IMPLIES  */
  YYSYMBOL_IFF = 24,                       /* IFF  */
  YYSYMBOL_AEON_XOR = 25,                  /* AEON_XOR  */
  YYSYMBOL_NODE_NAME = 26,                 /* "a node"  */
  YYSYMBOL_STATE_OPEN = 27,                /* STATE_OPEN  */
  YYSYMBOL_DASHES = 28,                    /* DASHES  */
  YYSYMBOL_NIL = 29,                       /* NIL  */
  YYSYMBOL_PROBABILITY_OPEN = 30,          /* PROBABILITY_OPEN  */
  YYSYMBOL_RAND = 31,                      /* RAND  */
  YYSYMBOL_POP_RATIO = 32,                 /* POP_RATIO  */
  YYSYMBOL_CELL = 33,                      /* "`#cell`"  */
  YYSYMBOL_STATE_COUNT = 34,               /* "`#cell(`"  */
  YYSYMBOL_CUSTOM_OUTPUT = 35,             /* CUSTOM_OUTPUT  */
  YYSYMBOL_AND = 36,                       /* AND  */
  YYSYMBOL_OR = 37,                        /* OR  */
  YYSYMBOL_XOR = 38,                       /* XOR  */
  YYSYMBOL_NOT = 39,                       /* NOT  */
  YYSYMBOL_LESS_EQUAL = 40,                /* LESS_EQUAL  */
  YYSYMBOL_GREATER_EQUAL = 41,             /* GREATER_EQUAL  */
  YYSYMBOL_EQUAL = 42,                     /* EQUAL  */
  YYSYMBOL_NOT_EQUAL = 43,                 /* NOT_EQUAL  */
  YYSYMBOL_44_ = 44,                       /* '?'  */
  YYSYMBOL_45_ = 45,                       /* ':'  */
  YYSYMBOL_46_ = 46,                       /* '<'  */
  YYSYMBOL_47_ = 47,                       /* '>'  */
  YYSYMBOL_48_ = 48,                       /* '+'  */
  YYSYMBOL_49_ = 49,                       /* '-'  */
  YYSYMBOL_50_ = 50,                       /* '*'  */
  YYSYMBOL_51_ = 51,                       /* '/'  */
  YYSYMBOL_52_ = 52,                       /* ';'  */
  YYSYMBOL_53_ = 53,                       /* '{'  */
  YYSYMBOL_54_ = 54,                       /* '}'  */
  YYSYMBOL_55_ = 55,                       /* ','  */
  YYSYMBOL_56_ = 56,                       /* '='  */
  YYSYMBOL_57_ = 57,                       /* '.'  */
  YYSYMBOL_58_ = 58,                       /* '['  */
  YYSYMBOL_59_ = 59,                       /* ']'  */
  YYSYMBOL_60_ = 60,                       /* '$'  */
  YYSYMBOL_61_ = 61,                       /* '('  */
  YYSYMBOL_62_ = 62,                       /* ')'  */
  YYSYMBOL_63_ = 63,                       /* '@'  */
  YYSYMBOL_YYACCEPT = 64,                  /* $accept  */
  YYSYMBOL_source = 65,                    /* source  */
  YYSYMBOL_optional_semicolon = 66,        /* optional_semicolon  */
  YYSYMBOL_definitions = 67,               /* definitions  */
  YYSYMBOL_definition = 68,                /* definition  */
  YYSYMBOL_block = 69,                     /* block  */
  YYSYMBOL_block_items = 70,               /* block_items  */
  YYSYMBOL_columns = 71,                   /* columns  */
  YYSYMBOL_commas = 72,                    /* commas  */
  YYSYMBOL_attributes = 73,                /* attributes  */
  YYSYMBOL_statements = 74,                /* statements  */
  YYSYMBOL_statement = 75,                 /* statement  */
  YYSYMBOL_custom_output = 76,             /* custom_output  */
  YYSYMBOL_schedule = 77,                  /* schedule  */
  YYSYMBOL_entry = 78,                     /* entry  */
  YYSYMBOL_group = 79,                     /* group  */
  YYSYMBOL_members = 80,                   /* members  */
  YYSYMBOL_member = 81,                    /* member  */
  YYSYMBOL_rows = 82,                      /* rows  */
  YYSYMBOL_row = 83,                       /* row  */
  YYSYMBOL_founder_groups = 84,            /* founder_groups  */
  YYSYMBOL_85_1 = 85,                      /* $@1  */
  YYSYMBOL_founders = 86,                  /* founders  */
  YYSYMBOL_items = 87,                     /* items  */
  YYSYMBOL_item = 88,                      /* item  */
  YYSYMBOL_aeon_lines = 89,                /* aeon_lines  */
  YYSYMBOL_aeon_line = 90,                 /* aeon_line  */
  YYSYMBOL_booleannet_lines = 91,          /* booleannet_lines  */
  YYSYMBOL_booleannet_line = 92,           /* booleannet_line  */
  YYSYMBOL_started = 93,                   /* started  */
  YYSYMBOL_cell_collective_lines = 94,     /* cell_collective_lines  */
  YYSYMBOL_cell_collective_line = 95,      /* cell_collective_line  */
  YYSYMBOL_query = 96,                     /* query  */
  YYSYMBOL_listed_node = 97,               /* listed_node  */
  YYSYMBOL_dashed_nodes = 98,              /* dashed_nodes  */
  YYSYMBOL_braced_nodes = 99,              /* braced_nodes  */
  YYSYMBOL_node_tuple = 100,               /* node_tuple  */
  YYSYMBOL_nodes = 101,                    /* nodes  */
  YYSYMBOL_level_tuple = 102,              /* level_tuple  */
  YYSYMBOL_levels = 103,                   /* levels  */
  YYSYMBOL_level = 104,                    /* level  */
  YYSYMBOL_count = 105,                    /* count  */
  YYSYMBOL_next_term = 106,                /* next_term  */
  YYSYMBOL_counted_state = 107,            /* counted_state  */
  YYSYMBOL_counted_node = 108,             /* counted_node  */
  YYSYMBOL_atom = 109,                     /* atom  */
  YYSYMBOL_expression = 110,               /* expression  */
  YYSYMBOL_arguments = 111                 /* arguments  */
};
typedef enum yysymbol_kind_t yysymbol_kind_t;



/* Unqualified %code blocks.  */

#include <string.h>

/* The stack is on the heap. A level of nesting takes at most a few entries for each precedence. */
#define YYMAXDEPTH 1000000
#define YYLLOC_DEFAULT(whole, parts, count) ((whole) = YYRHSLOC(parts, (count) > 0 ? 1 : 0))

#define DO(action) if (!(action)) YYABORT
#define UNARY(out, op, first) DO(mbg_parser_operator(parser, op, first, 0, 0, &(out)))
#define BINARY(out, op, first, second) DO(mbg_parser_operator(parser, op, first, second, 0, &(out)))

/* Bison calls this only when its stack is full. */
static void yyerror(const mbg_span *span, void *scanner, mbg_parser *parser, const char *message) {
  (void)scanner;
  (void)message;
  mbg_parser_too_deep(parser, *span);
}


#ifdef short
# undef short
#endif

/* On compilers that do not define __PTRDIFF_MAX__ etc., make sure
   <limits.h> and (if available) <stdint.h> are included
   so that the code can choose integer types of a good width.  */

#ifndef __PTRDIFF_MAX__
# include <limits.h> /* INFRINGES ON USER NAME SPACE */
# if defined __STDC_VERSION__ && 199901 <= __STDC_VERSION__
#  include <stdint.h> /* INFRINGES ON USER NAME SPACE */
#  define YY_STDINT_H
# endif
#endif

/* Narrow types that promote to a signed type and that can represent a
   signed or unsigned integer of at least N bits.  In tables they can
   save space and decrease cache pressure.  Promoting to a signed type
   helps avoid bugs in integer arithmetic.  */

#ifdef __INT_LEAST8_MAX__
typedef __INT_LEAST8_TYPE__ yytype_int8;
#elif defined YY_STDINT_H
typedef int_least8_t yytype_int8;
#else
typedef signed char yytype_int8;
#endif

#ifdef __INT_LEAST16_MAX__
typedef __INT_LEAST16_TYPE__ yytype_int16;
#elif defined YY_STDINT_H
typedef int_least16_t yytype_int16;
#else
typedef short yytype_int16;
#endif

/* Work around bug in HP-UX 11.23, which defines these macros
   incorrectly for preprocessor constants.  This workaround can likely
   be removed in 2023, as HPE has promised support for HP-UX 11.23
   (aka HP-UX 11i v2) only through the end of 2022; see Table 2 of
   <https://h20195.www2.hpe.com/V2/getpdf.aspx/4AA4-7673ENW.pdf>.  */
#ifdef __hpux
# undef UINT_LEAST8_MAX
# undef UINT_LEAST16_MAX
# define UINT_LEAST8_MAX 255
# define UINT_LEAST16_MAX 65535
#endif

#if defined __UINT_LEAST8_MAX__ && __UINT_LEAST8_MAX__ <= __INT_MAX__
typedef __UINT_LEAST8_TYPE__ yytype_uint8;
#elif (!defined __UINT_LEAST8_MAX__ && defined YY_STDINT_H \
       && UINT_LEAST8_MAX <= INT_MAX)
typedef uint_least8_t yytype_uint8;
#elif !defined __UINT_LEAST8_MAX__ && UCHAR_MAX <= INT_MAX
typedef unsigned char yytype_uint8;
#else
typedef short yytype_uint8;
#endif

#if defined __UINT_LEAST16_MAX__ && __UINT_LEAST16_MAX__ <= __INT_MAX__
typedef __UINT_LEAST16_TYPE__ yytype_uint16;
#elif (!defined __UINT_LEAST16_MAX__ && defined YY_STDINT_H \
       && UINT_LEAST16_MAX <= INT_MAX)
typedef uint_least16_t yytype_uint16;
#elif !defined __UINT_LEAST16_MAX__ && USHRT_MAX <= INT_MAX
typedef unsigned short yytype_uint16;
#else
typedef int yytype_uint16;
#endif

#ifndef YYPTRDIFF_T
# if defined __PTRDIFF_TYPE__ && defined __PTRDIFF_MAX__
#  define YYPTRDIFF_T __PTRDIFF_TYPE__
#  define YYPTRDIFF_MAXIMUM __PTRDIFF_MAX__
# elif defined PTRDIFF_MAX
#  ifndef ptrdiff_t
#   include <stddef.h> /* INFRINGES ON USER NAME SPACE */
#  endif
#  define YYPTRDIFF_T ptrdiff_t
#  define YYPTRDIFF_MAXIMUM PTRDIFF_MAX
# else
#  define YYPTRDIFF_T long
#  define YYPTRDIFF_MAXIMUM LONG_MAX
# endif
#endif

#ifndef YYSIZE_T
# ifdef __SIZE_TYPE__
#  define YYSIZE_T __SIZE_TYPE__
# elif defined size_t
#  define YYSIZE_T size_t
# elif defined __STDC_VERSION__ && 199901 <= __STDC_VERSION__
#  include <stddef.h> /* INFRINGES ON USER NAME SPACE */
#  define YYSIZE_T size_t
# else
#  define YYSIZE_T unsigned
# endif
#endif

#define YYSIZE_MAXIMUM                                  \
  YY_CAST (YYPTRDIFF_T,                                 \
           (YYPTRDIFF_MAXIMUM < YY_CAST (YYSIZE_T, -1)  \
            ? YYPTRDIFF_MAXIMUM                         \
            : YY_CAST (YYSIZE_T, -1)))

#define YYSIZEOF(X) YY_CAST (YYPTRDIFF_T, sizeof (X))


/* Stored state numbers (used for stacks). */
typedef yytype_int16 yy_state_t;

/* State numbers in computations.  */
typedef int yy_state_fast_t;

#ifndef YY_
# if defined YYENABLE_NLS && YYENABLE_NLS
#  if ENABLE_NLS
#   include <libintl.h> /* INFRINGES ON USER NAME SPACE */
#   define YY_(Msgid) dgettext ("bison-runtime", Msgid)
#  endif
# endif
# ifndef YY_
#  define YY_(Msgid) Msgid
# endif
#endif


#ifndef YY_ATTRIBUTE_PURE
# if defined __GNUC__ && 2 < __GNUC__ + (96 <= __GNUC_MINOR__)
#  define YY_ATTRIBUTE_PURE __attribute__ ((__pure__))
# else
#  define YY_ATTRIBUTE_PURE
# endif
#endif

#ifndef YY_ATTRIBUTE_UNUSED
# if defined __GNUC__ && 2 < __GNUC__ + (7 <= __GNUC_MINOR__)
#  define YY_ATTRIBUTE_UNUSED __attribute__ ((__unused__))
# else
#  define YY_ATTRIBUTE_UNUSED
# endif
#endif

/* Suppress unused-variable warnings by "using" E.  */
#if ! defined lint || defined __GNUC__
# define YY_USE(E) ((void) (E))
#else
# define YY_USE(E) /* empty */
#endif

/* Suppress an incorrect diagnostic about yylval being uninitialized.  */
#if defined __GNUC__ && ! defined __ICC && 406 <= __GNUC__ * 100 + __GNUC_MINOR__
# if __GNUC__ * 100 + __GNUC_MINOR__ < 407
#  define YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN                           \
    _Pragma ("GCC diagnostic push")                                     \
    _Pragma ("GCC diagnostic ignored \"-Wuninitialized\"")
# else
#  define YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN                           \
    _Pragma ("GCC diagnostic push")                                     \
    _Pragma ("GCC diagnostic ignored \"-Wuninitialized\"")              \
    _Pragma ("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")
# endif
# define YY_IGNORE_MAYBE_UNINITIALIZED_END      \
    _Pragma ("GCC diagnostic pop")
#else
# define YY_INITIAL_VALUE(Value) Value
#endif
#ifndef YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
# define YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
# define YY_IGNORE_MAYBE_UNINITIALIZED_END
#endif
#ifndef YY_INITIAL_VALUE
# define YY_INITIAL_VALUE(Value) /* Nothing. */
#endif

#if defined __cplusplus && defined __GNUC__ && ! defined __ICC && 6 <= __GNUC__
# define YY_IGNORE_USELESS_CAST_BEGIN                          \
    _Pragma ("GCC diagnostic push")                            \
    _Pragma ("GCC diagnostic ignored \"-Wuseless-cast\"")
# define YY_IGNORE_USELESS_CAST_END            \
    _Pragma ("GCC diagnostic pop")
#endif
#ifndef YY_IGNORE_USELESS_CAST_BEGIN
# define YY_IGNORE_USELESS_CAST_BEGIN
# define YY_IGNORE_USELESS_CAST_END
#endif


#define YY_ASSERT(E) ((void) (0 && (E)))

#if 1

/* The parser invokes alloca or malloc; define the necessary symbols.  */

# ifdef YYSTACK_USE_ALLOCA
#  if YYSTACK_USE_ALLOCA
#   ifdef __GNUC__
#    define YYSTACK_ALLOC __builtin_alloca
#   elif defined __BUILTIN_VA_ARG_INCR
#    include <alloca.h> /* INFRINGES ON USER NAME SPACE */
#   elif defined _AIX
#    define YYSTACK_ALLOC __alloca
#   elif defined _MSC_VER
#    include <malloc.h> /* INFRINGES ON USER NAME SPACE */
#    define alloca _alloca
#   else
#    define YYSTACK_ALLOC alloca
#    if ! defined _ALLOCA_H && ! defined EXIT_SUCCESS
#     include <stdlib.h> /* INFRINGES ON USER NAME SPACE */
      /* Use EXIT_SUCCESS as a witness for stdlib.h.  */
#     ifndef EXIT_SUCCESS
#      define EXIT_SUCCESS 0
#     endif
#    endif
#   endif
#  endif
# endif

# ifdef YYSTACK_ALLOC
   /* Pacify GCC's 'empty if-body' warning.  */
#  define YYSTACK_FREE(Ptr) do { /* empty */; } while (0)
#  ifndef YYSTACK_ALLOC_MAXIMUM
    /* The OS might guarantee only one guard page at the bottom of the stack,
       and a page size can be as small as 4096 bytes.  So we cannot safely
       invoke alloca (N) if N exceeds 4096.  Use a slightly smaller number
       to allow for a few compiler-allocated temporary stack slots.  */
#   define YYSTACK_ALLOC_MAXIMUM 4032 /* reasonable circa 2006 */
#  endif
# else
#  define YYSTACK_ALLOC YYMALLOC
#  define YYSTACK_FREE YYFREE
#  ifndef YYSTACK_ALLOC_MAXIMUM
#   define YYSTACK_ALLOC_MAXIMUM YYSIZE_MAXIMUM
#  endif
#  if (defined __cplusplus && ! defined EXIT_SUCCESS \
       && ! ((defined YYMALLOC || defined malloc) \
             && (defined YYFREE || defined free)))
#   include <stdlib.h> /* INFRINGES ON USER NAME SPACE */
#   ifndef EXIT_SUCCESS
#    define EXIT_SUCCESS 0
#   endif
#  endif
#  ifndef YYMALLOC
#   define YYMALLOC malloc
#   if ! defined malloc && ! defined EXIT_SUCCESS
void *malloc (YYSIZE_T); /* INFRINGES ON USER NAME SPACE */
#   endif
#  endif
#  ifndef YYFREE
#   define YYFREE free
#   if ! defined free && ! defined EXIT_SUCCESS
void free (void *); /* INFRINGES ON USER NAME SPACE */
#   endif
#  endif
# endif
#endif /* 1 */

#if (! defined yyoverflow \
     && (! defined __cplusplus \
         || (defined MBG_YYLTYPE_IS_TRIVIAL && MBG_YYLTYPE_IS_TRIVIAL \
             && defined MBG_YYSTYPE_IS_TRIVIAL && MBG_YYSTYPE_IS_TRIVIAL)))

/* A type that is properly aligned for any stack member.  */
union yyalloc
{
  yy_state_t yyss_alloc;
  YYSTYPE yyvs_alloc;
  YYLTYPE yyls_alloc;
};

/* The size of the maximum gap between one aligned stack and the next.  */
# define YYSTACK_GAP_MAXIMUM (YYSIZEOF (union yyalloc) - 1)

/* The size of an array large to enough to hold all stacks, each with
   N elements.  */
# define YYSTACK_BYTES(N) \
     ((N) * (YYSIZEOF (yy_state_t) + YYSIZEOF (YYSTYPE) \
             + YYSIZEOF (YYLTYPE)) \
      + 2 * YYSTACK_GAP_MAXIMUM)

# define YYCOPY_NEEDED 1

/* Relocate STACK from its old location to the new one.  The
   local variables YYSIZE and YYSTACKSIZE give the old and new number of
   elements in the stack, and YYPTR gives the new location of the
   stack.  Advance YYPTR to a properly aligned location for the next
   stack.  */
# define YYSTACK_RELOCATE(Stack_alloc, Stack)                           \
    do                                                                  \
      {                                                                 \
        YYPTRDIFF_T yynewbytes;                                         \
        YYCOPY (&yyptr->Stack_alloc, Stack, yysize);                    \
        Stack = &yyptr->Stack_alloc;                                    \
        yynewbytes = yystacksize * YYSIZEOF (*Stack) + YYSTACK_GAP_MAXIMUM; \
        yyptr += yynewbytes / YYSIZEOF (*yyptr);                        \
      }                                                                 \
    while (0)

#endif

#if defined YYCOPY_NEEDED && YYCOPY_NEEDED
/* Copy COUNT objects from SRC to DST.  The source and destination do
   not overlap.  */
# ifndef YYCOPY
#  if defined __GNUC__ && 1 < __GNUC__
#   define YYCOPY(Dst, Src, Count) \
      __builtin_memcpy (Dst, Src, YY_CAST (YYSIZE_T, (Count)) * sizeof (*(Src)))
#  else
#   define YYCOPY(Dst, Src, Count)              \
      do                                        \
        {                                       \
          YYPTRDIFF_T yyi;                      \
          for (yyi = 0; yyi < (Count); yyi++)   \
            (Dst)[yyi] = (Src)[yyi];            \
        }                                       \
      while (0)
#  endif
# endif
#endif /* !YYCOPY_NEEDED */

/* YYFINAL -- State number of the termination state.  */
#define YYFINAL  39
/* YYLAST -- Last index in YYTABLE.  */
#define YYLAST   658

/* YYNTOKENS -- Number of terminals.  */
#define YYNTOKENS  64
/* YYNNTS -- Number of nonterminals.  */
#define YYNNTS  48
/* YYNRULES -- Number of rules.  */
#define YYNRULES  143
/* YYNSTATES -- Number of states.  */
#define YYNSTATES  267

/* YYMAXUTOK -- Last valid token kind.  */
#define YYMAXUTOK   298


/* YYTRANSLATE(TOKEN-NUM) -- Symbol number corresponding to TOKEN-NUM
   as returned by yylex, with out-of-bounds checking.  */
#define YYTRANSLATE(YYX)                                \
  (0 <= (YYX) && (YYX) <= YYMAXUTOK                     \
   ? YY_CAST (yysymbol_kind_t, yytranslate[YYX])        \
   : YYSYMBOL_YYUNDEF)

/* YYTRANSLATE[TOKEN-NUM] -- Symbol number corresponding to TOKEN-NUM
   as returned by yylex.  */
static const yytype_int8 yytranslate[] =
{
       0,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,    60,     2,     2,     2,
      61,    62,    50,    48,    55,    49,    57,    51,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,    45,    52,
      46,    56,    47,    44,    63,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,    58,     2,    59,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,    53,     2,    54,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     2,     2,     2,     2,
       2,     2,     2,     2,     2,     2,     1,     2,     3,     4,
       5,     6,     7,     8,     9,    10,    11,    12,    13,    14,
      15,    16,    17,    18,    19,    20,    21,    22,    23,    24,
      25,    26,    27,    28,    29,    30,    31,    32,    33,    34,
      35,    36,    37,    38,    39,    40,    41,    42,    43
};

#if MBG_YYDEBUG
/* YYRLINE[YYN] -- Source line where rule number YYN was defined.  */
static const yytype_int16 yyrline[] =
{
       0,    81,    81,    82,    83,    84,    85,    86,    87,    90,
      90,    92,    92,    95,    96,    97,    98,    99,   102,   105,
     106,   107,   111,   112,   113,   114,   118,   119,   123,   124,
     125,   128,   128,   128,   131,   132,   133,   134,   135,   136,
     139,   141,   141,   144,   151,   153,   153,   155,   157,   157,
     160,   161,   165,   166,   166,   169,   171,   171,   173,   175,
     175,   178,   179,   180,   183,   183,   186,   187,   188,   189,
     190,   191,   195,   196,   199,   199,   201,   201,   204,   205,
     206,   207,   208,   209,   212,   214,   214,   217,   218,   219,
     220,   221,   224,   224,   226,   226,   228,   228,   230,   230,
     233,   240,   241,   242,   243,   246,   249,   250,   253,   256,
     257,   258,   259,   263,   264,   265,   266,   267,   268,   269,
     270,   271,   272,   273,   274,   275,   276,   277,   278,   279,
     280,   281,   282,   283,   284,   285,   286,   287,   288,   289,
     290,   291,   297,   298
};
#endif

/** Accessing symbol of state STATE.  */
#define YY_ACCESSING_SYMBOL(State) YY_CAST (yysymbol_kind_t, yystos[State])

#if 1
/* The user-facing name of the symbol whose (internal) number is
   YYSYMBOL.  No bounds checking.  */
static const char *yysymbol_name (yysymbol_kind_t yysymbol) YY_ATTRIBUTE_UNUSED;

static const char *
yysymbol_name (yysymbol_kind_t yysymbol)
{
  static const char *const yy_sname[] =
  {
  "end of file", "error", "invalid token", "START_NETWORK",
  "START_CONFIG", "START_RULE", "START_AEON", "START_BOOLEANNET",
  "START_CELL_COLLECTIVE", "START_EXPRESSION", "a name", "a $variable",
  "a number", "TRUE or FALSE", "a string", "`node`", "STRAY", "ARROW",
  "the end of the line", "an arrow", "`*=`", "`Random`", "RANK", "IMPLIES",
  "IFF", "AEON_XOR", "a node", "STATE_OPEN", "DASHES", "NIL",
  "PROBABILITY_OPEN", "RAND", "POP_RATIO", "`#cell`", "`#cell(`",
  "CUSTOM_OUTPUT", "AND", "OR", "XOR", "NOT", "LESS_EQUAL",
  "GREATER_EQUAL", "EQUAL", "NOT_EQUAL", "'?'", "':'", "'<'", "'>'", "'+'",
  "'-'", "'*'", "'/'", "';'", "'{'", "'}'", "','", "'='", "'.'", "'['",
  "']'", "'$'", "'('", "')'", "'@'", "$accept", "source",
  "optional_semicolon", "definitions", "definition", "block",
  "block_items", "columns", "commas", "attributes", "statements",
  "statement", "custom_output", "schedule", "entry", "group", "members",
  "member", "rows", "row", "founder_groups", "$@1", "founders", "items",
  "item", "aeon_lines", "aeon_line", "booleannet_lines", "booleannet_line",
  "started", "cell_collective_lines", "cell_collective_line", "query",
  "listed_node", "dashed_nodes", "braced_nodes", "node_tuple", "nodes",
  "level_tuple", "levels", "level", "count", "next_term", "counted_state",
  "counted_node", "atom", "expression", "arguments", YY_NULLPTR
  };
  return yy_sname[yysymbol];
}
#endif

#define YYPACT_NINF (-208)

#define yypact_value_is_default(Yyn) \
  ((Yyn) == YYPACT_NINF)

#define YYTABLE_NINF (-85)

#define yytable_value_is_error(Yyn) \
  0

/* YYPACT[STATE-NUM] -- Index in YYTABLE of the portion describing
   STATE-NUM.  */
static const yytype_int16 yypact[] =
{
     289,  -208,  -208,   227,  -208,  -208,  -208,   227,     3,    73,
      44,   -38,  -208,  -208,  -208,  -208,    79,  -208,  -208,    20,
    -208,  -208,    52,  -208,   227,   227,   227,   227,   109,  -208,
     118,   138,  -208,  -208,   367,    32,    76,    85,   367,  -208,
      61,   126,   124,  -208,   -43,   111,  -208,  -208,   167,   134,
     139,   141,    99,    95,  -208,   168,  -208,   143,   153,  -208,
     115,  -208,  -208,  -208,   280,  -208,   168,   168,   227,   227,
     227,   227,   227,   227,   227,   227,   227,   227,   227,   227,
     227,   227,   227,   227,   227,  -208,  -208,   201,   217,   212,
      33,   221,   214,    26,   178,   226,  -208,   227,   227,  -208,
     227,   192,  -208,     5,   227,   236,   227,  -208,    63,  -208,
    -208,   227,    19,  -208,   516,    53,  -208,  -208,  -208,  -208,
    -208,    72,    21,   168,   180,  -208,   185,    23,  -208,  -208,
    -208,  -208,   132,   545,   595,   175,   583,   564,   154,   154,
     607,   607,   487,   154,   154,   101,   101,  -208,  -208,   239,
     205,  -208,   227,  -208,   231,  -208,   196,  -208,  -208,  -208,
     227,  -208,   516,   516,   338,  -208,   108,  -208,   516,   199,
     516,   167,   210,   516,   213,  -208,   211,  -208,   227,  -208,
    -208,  -208,   258,   215,   216,  -208,  -208,  -208,   309,  -208,
     246,  -208,   227,  -208,   227,   516,   227,  -208,   516,   265,
    -208,   225,    30,   227,   277,   252,  -208,   279,    19,    -1,
     516,    80,  -208,   258,  -208,  -208,   516,   516,   516,   244,
    -208,   250,  -208,   397,   251,   257,   253,  -208,   516,  -208,
    -208,   254,    84,  -208,   104,  -208,  -208,  -208,  -208,   225,
      -5,  -208,   227,   227,   297,    19,  -208,  -208,    19,  -208,
     259,   427,   457,   516,   257,  -208,   129,   261,  -208,  -208,
    -208,  -208,   274,  -208,    19,   256,  -208
};

/* YYDEFACT[STATE-NUM] -- Default reduction number in state STATE-NUM.
   Performed when YYTABLE does not specify something else to do.  Zero
   means the default is an error.  */
static const yytype_uint8 yydefact[] =
{
       0,    11,    31,     0,    59,    64,    74,     0,     0,     2,
       3,   117,   111,   109,   110,   140,   116,    87,    80,     0,
      81,    82,     0,   105,     0,     0,     0,     0,     0,   114,
       0,    78,   115,   113,     9,     4,     5,     6,     9,     1,
       0,     0,     9,    19,     0,     0,    40,    32,     0,     0,
       0,     0,     0,     0,    84,     0,    94,     0,    92,   105,
       0,   121,   123,   122,     0,   118,     0,     0,     0,     0,
       0,     0,     0,     0,     0,     0,     0,     0,     0,     0,
       0,     0,     0,     0,     0,    10,     7,     0,     0,     0,
       0,     0,     0,     0,     0,     0,     8,     0,     0,    18,
       0,     0,    12,     0,     0,     0,     0,    47,     0,    45,
      33,     0,     0,   119,   142,     0,    90,    91,    79,    89,
      88,     0,     0,     0,     0,   108,     0,     0,   106,   112,
      85,    86,   138,   139,   137,   134,   135,   136,   129,   131,
     132,   133,     0,   128,   130,   126,   127,   124,   125,     0,
       0,    60,     0,    72,     0,    65,     0,    69,    70,    71,
       0,    75,    15,    14,    22,    28,     0,    17,    35,     0,
      34,     0,     0,    39,    38,    48,     0,    58,     0,   120,
      93,   100,     0,     0,    96,    98,    95,   101,     0,   104,
       0,   103,     0,    62,     0,    67,     0,    73,    77,    26,
      16,    23,     0,     0,     0,     0,    46,     0,     0,     0,
     143,     0,    83,     0,   102,   107,   141,    63,    68,    24,
      27,     0,    13,     0,     0,   109,    37,    41,    36,    44,
      49,     0,     0,    52,     0,    56,    97,    99,    26,    25,
       0,    20,     0,     0,     0,     0,    53,    51,     0,    50,
       0,     0,     0,    43,     0,    42,     0,     0,    57,    30,
      29,    21,     0,    54,     0,     0,    55
};

/* YYPGOTO[NTERM-NUM].  */
static const yytype_int16 yypgoto[] =
{
    -208,  -208,   116,  -208,  -208,  -208,  -208,  -208,   106,  -208,
    -208,  -208,  -208,  -208,    91,  -208,  -208,   165,  -208,   130,
    -208,  -208,    82,    92,  -207,  -208,  -208,  -208,  -208,  -208,
    -208,  -208,  -208,   -18,  -208,  -208,  -208,   285,  -208,   159,
     131,  -208,   284,  -208,   158,  -108,    -7,  -208
};

/* YYDEFGOTO[NTERM-NUM].  */
static const yytype_int16 yydefgoto[] =
{
       0,     8,    86,     9,    42,    43,   103,   200,   201,   202,
      10,    49,    50,   226,   227,    51,   108,   109,   174,   175,
     232,   257,   233,   234,   176,    35,    89,    36,    92,    93,
      37,    95,    29,    30,    31,    53,    57,    58,   183,   184,
     185,    32,    60,   127,   128,    33,    34,   115
};

/* YYTABLE[YYPACT[STATE-NUM]] -- What to do in state STATE-NUM.  If
   positive, shift that token.  If negative, reduce the rule whose
   number is the opposite.  If YYTABLE_NINF, syntax error.  */
static const yytype_int16 yytable[] =
{
      38,    56,   235,    39,   177,    11,    12,    13,    14,   250,
      12,    13,    14,   104,   105,   166,    15,    61,    62,    63,
      64,    16,    17,    52,    18,    19,    20,    21,    22,    23,
      12,    13,    14,   181,    24,   120,   156,    56,   235,   157,
     221,   258,    87,    25,    26,   114,    54,   158,   130,   131,
     -61,   190,   231,   152,    44,    45,    27,   265,    28,   167,
      27,   132,   133,   134,   135,   136,   137,   138,   139,   140,
     141,   142,   143,   144,   145,   146,   147,   148,    97,    46,
      27,    55,   182,    40,   222,   191,    90,   159,    41,   153,
     162,   163,    88,   164,   -66,    94,    47,   168,    91,   170,
     177,   177,    48,   -76,   173,   186,    98,   -84,   178,    11,
      12,    13,    14,    59,    99,   179,   100,   188,   171,    65,
      15,    54,   172,   116,   117,    16,    17,   123,    18,    19,
      20,    21,    22,    23,   180,   213,   101,   177,    24,   246,
     177,   125,   236,   247,   126,   195,    66,    25,    26,   118,
     119,    83,    84,   198,    96,    68,   177,    70,   102,   248,
      27,   113,    28,   249,   203,   204,    67,   106,    71,    72,
      73,   210,    74,    75,    76,    77,    85,   107,    79,    80,
      81,    82,    83,    84,   248,   216,   110,   217,   262,   218,
      11,    12,    13,    14,    54,   111,   223,   112,   228,   122,
      70,    15,    81,    82,    83,    84,    16,    17,   123,    18,
      19,    20,    21,    22,    23,    74,    75,    76,    77,    24,
     149,    79,    80,    81,    82,    83,    84,   150,    25,    26,
     151,   154,   155,   251,   160,   252,   253,    11,    12,    13,
      14,    27,   187,    28,   161,   165,   169,   189,    15,   193,
     194,   196,   197,    16,    17,   205,    18,    19,    20,    21,
      22,    23,    11,    12,   225,    14,    24,   207,   208,   209,
     181,   213,   125,    15,   212,    25,    26,   219,    16,    17,
     220,    18,    19,    20,    21,    22,    23,   224,    27,   229,
      28,    24,     1,     2,     3,     4,     5,     6,     7,   238,
      25,    26,   243,    68,    69,    70,   240,   242,   244,   254,
     266,   259,   245,    27,   231,    28,    71,    72,    73,   264,
      74,    75,    76,    77,    78,   239,    79,    80,    81,    82,
      83,    84,    68,    69,    70,   255,   206,   256,   230,   263,
     121,   211,   129,   124,   237,    71,    72,    73,   215,    74,
      75,    76,    77,    78,     0,    79,    80,    81,    82,    83,
      84,    68,    69,    70,     0,     0,     0,     0,     0,     0,
       0,   214,     0,     0,    71,    72,    73,     0,    74,    75,
      76,    77,    78,     0,    79,    80,    81,    82,    83,    84,
      68,    69,    70,   199,     0,     0,     0,     0,     0,     0,
       0,     0,     0,    71,    72,    73,     0,    74,    75,    76,
      77,    78,     0,    79,    80,    81,    82,    83,    84,    85,
      68,    69,    70,     0,     0,     0,     0,     0,     0,     0,
       0,     0,     0,    71,    72,    73,     0,    74,    75,    76,
      77,    78,     0,    79,    80,    81,    82,    83,    84,   241,
      68,    69,    70,     0,     0,     0,     0,     0,     0,     0,
       0,     0,     0,    71,    72,    73,     0,    74,    75,    76,
      77,    78,     0,    79,    80,    81,    82,    83,    84,   260,
      68,    69,    70,     0,     0,     0,     0,     0,     0,     0,
       0,     0,     0,    71,    72,    73,     0,    74,    75,    76,
      77,    78,     0,    79,    80,    81,    82,    83,    84,   261,
      68,    69,    70,     0,     0,     0,     0,     0,     0,     0,
       0,     0,     0,    71,    72,    73,     0,    74,    75,    76,
      77,    78,   192,    79,    80,    81,    82,    83,    84,    68,
      69,    70,     0,     0,     0,     0,     0,     0,     0,     0,
       0,     0,    71,    72,    73,     0,    74,    75,    76,    77,
      78,     0,    79,    80,    81,    82,    83,    84,    68,    69,
      70,     0,     0,     0,     0,     0,     0,     0,     0,     0,
       0,    71,    72,    73,     0,    74,    75,    76,    77,    70,
       0,    79,    80,    81,    82,    83,    84,     0,     0,     0,
      71,    72,     0,     0,    74,    75,    76,    77,    70,     0,
      79,    80,    81,    82,    83,    84,     0,     0,     0,    71,
       0,     0,     0,    74,    75,    76,    77,     0,     0,    79,
      80,    81,    82,    83,    84,    74,    75,    76,    77,     0,
       0,    79,    80,    81,    82,    83,    84,    74,    75,     0,
       0,     0,     0,    79,    80,    81,    82,    83,    84
};

static const yytype_int16 yycheck[] =
{
       7,    19,   209,     0,   112,    10,    11,    12,    13,    14,
      11,    12,    13,    56,    57,    10,    21,    24,    25,    26,
      27,    26,    27,    61,    29,    30,    31,    32,    33,    34,
      11,    12,    13,    12,    39,    53,    10,    55,   245,    13,
      10,   248,    10,    48,    49,    52,    26,    21,    66,    67,
      18,    28,    53,    20,    10,    11,    61,   264,    63,    54,
      61,    68,    69,    70,    71,    72,    73,    74,    75,    76,
      77,    78,    79,    80,    81,    82,    83,    84,    17,    35,
      61,    61,    61,    10,    54,    62,    10,    61,    15,    56,
      97,    98,    60,   100,    18,    10,    52,   104,    22,   106,
     208,   209,    58,    18,   111,   123,    45,    28,    55,    10,
      11,    12,    13,    61,    53,    62,    55,   124,    55,    10,
      21,    26,    59,    28,    29,    26,    27,    55,    29,    30,
      31,    32,    33,    34,    62,    55,    10,   245,    39,    55,
     248,    26,    62,    59,    29,   152,    28,    48,    49,    54,
      55,    50,    51,   160,    38,    23,   264,    25,    42,    55,
      61,    62,    63,    59,    56,    57,    28,    56,    36,    37,
      38,   178,    40,    41,    42,    43,    52,    10,    46,    47,
      48,    49,    50,    51,    55,   192,    52,   194,    59,   196,
      10,    11,    12,    13,    26,    56,   203,    56,   205,    56,
      25,    21,    48,    49,    50,    51,    26,    27,    55,    29,
      30,    31,    32,    33,    34,    40,    41,    42,    43,    39,
      19,    46,    47,    48,    49,    50,    51,    10,    48,    49,
      18,    10,    18,   240,    56,   242,   243,    10,    11,    12,
      13,    61,    62,    63,    18,    53,    10,    62,    21,    10,
      45,    20,    56,    26,    27,    56,    29,    30,    31,    32,
      33,    34,    10,    11,    12,    13,    39,    57,    55,    58,
      12,    55,    26,    21,    59,    48,    49,    12,    26,    27,
      55,    29,    30,    31,    32,    33,    34,    10,    61,    10,
      63,    39,     3,     4,     5,     6,     7,     8,     9,    55,
      48,    49,    45,    23,    24,    25,    56,    56,    55,    12,
      54,    52,    58,    61,    53,    63,    36,    37,    38,    45,
      40,    41,    42,    43,    44,   219,    46,    47,    48,    49,
      50,    51,    23,    24,    25,   244,   171,   245,   208,   257,
      55,   182,    62,    59,   213,    36,    37,    38,   190,    40,
      41,    42,    43,    44,    -1,    46,    47,    48,    49,    50,
      51,    23,    24,    25,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    62,    -1,    -1,    36,    37,    38,    -1,    40,    41,
      42,    43,    44,    -1,    46,    47,    48,    49,    50,    51,
      23,    24,    25,    55,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    -1,    36,    37,    38,    -1,    40,    41,    42,
      43,    44,    -1,    46,    47,    48,    49,    50,    51,    52,
      23,    24,    25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    -1,    36,    37,    38,    -1,    40,    41,    42,
      43,    44,    -1,    46,    47,    48,    49,    50,    51,    52,
      23,    24,    25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    -1,    36,    37,    38,    -1,    40,    41,    42,
      43,    44,    -1,    46,    47,    48,    49,    50,    51,    52,
      23,    24,    25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    -1,    36,    37,    38,    -1,    40,    41,    42,
      43,    44,    -1,    46,    47,    48,    49,    50,    51,    52,
      23,    24,    25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    -1,    36,    37,    38,    -1,    40,    41,    42,
      43,    44,    45,    46,    47,    48,    49,    50,    51,    23,
      24,    25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    -1,    36,    37,    38,    -1,    40,    41,    42,    43,
      44,    -1,    46,    47,    48,    49,    50,    51,    23,    24,
      25,    -1,    -1,    -1,    -1,    -1,    -1,    -1,    -1,    -1,
      -1,    36,    37,    38,    -1,    40,    41,    42,    43,    25,
      -1,    46,    47,    48,    49,    50,    51,    -1,    -1,    -1,
      36,    37,    -1,    -1,    40,    41,    42,    43,    25,    -1,
      46,    47,    48,    49,    50,    51,    -1,    -1,    -1,    36,
      -1,    -1,    -1,    40,    41,    42,    43,    -1,    -1,    46,
      47,    48,    49,    50,    51,    40,    41,    42,    43,    -1,
      -1,    46,    47,    48,    49,    50,    51,    40,    41,    -1,
      -1,    -1,    -1,    46,    47,    48,    49,    50,    51
};

/* YYSTOS[STATE-NUM] -- The symbol kind of the accessing symbol of
   state STATE-NUM.  */
static const yytype_int8 yystos[] =
{
       0,     3,     4,     5,     6,     7,     8,     9,    65,    67,
      74,    10,    11,    12,    13,    21,    26,    27,    29,    30,
      31,    32,    33,    34,    39,    48,    49,    61,    63,    96,
      97,    98,   105,   109,   110,    89,    91,    94,   110,     0,
      10,    15,    68,    69,    10,    11,    35,    52,    58,    75,
      76,    79,    61,    99,    26,    61,    97,   100,   101,    61,
     106,   110,   110,   110,   110,    10,    28,    28,    23,    24,
      25,    36,    37,    38,    40,    41,    42,    43,    44,    46,
      47,    48,    49,    50,    51,    52,    66,    10,    60,    90,
      10,    22,    92,    93,    10,    95,    66,    17,    45,    53,
      55,    10,    66,    70,    56,    57,    56,    10,    80,    81,
      52,    56,    56,    62,   110,   111,    28,    29,    54,    55,
      97,   101,    56,    55,   106,    26,    29,   107,   108,    62,
      97,    97,   110,   110,   110,   110,   110,   110,   110,   110,
     110,   110,   110,   110,   110,   110,   110,   110,   110,    19,
      10,    18,    20,    56,    10,    18,    10,    13,    21,    61,
      56,    18,   110,   110,   110,    53,    10,    54,   110,    10,
     110,    55,    59,   110,    82,    83,    88,   109,    55,    62,
      62,    12,    61,   102,   103,   104,    97,    62,   110,    62,
      28,    62,    45,    10,    45,   110,    20,    56,   110,    55,
      71,    72,    73,    56,    57,    56,    81,    57,    55,    58,
     110,   103,    59,    55,    62,   108,   110,   110,   110,    12,
      55,    10,    54,   110,    10,    12,    77,    78,   110,    10,
      83,    53,    84,    86,    87,    88,    62,   104,    55,    72,
      56,    52,    56,    45,    55,    58,    55,    59,    55,    59,
      14,   110,   110,   110,    12,    78,    87,    85,    88,    52,
      52,    52,    59,    86,    45,    88,    54
};

/* YYR1[RULE-NUM] -- Symbol kind of the left-hand side of rule RULE-NUM.  */
static const yytype_int8 yyr1[] =
{
       0,    64,    65,    65,    65,    65,    65,    65,    65,    66,
      66,    67,    67,    68,    68,    68,    68,    68,    69,    70,
      70,    70,    71,    71,    71,    71,    72,    72,    73,    73,
      73,    74,    74,    74,    75,    75,    75,    75,    75,    75,
      76,    77,    77,    78,    79,    80,    80,    81,    82,    82,
      83,    83,    84,    85,    84,    86,    87,    87,    88,    89,
      89,    90,    90,    90,    91,    91,    92,    92,    92,    92,
      92,    92,    93,    93,    94,    94,    95,    95,    96,    96,
      96,    96,    96,    96,    97,    98,    98,    99,    99,    99,
      99,    99,   100,   100,   101,   101,   102,   102,   103,   103,
     104,   105,   105,   105,   105,   106,   107,   107,   108,   109,
     109,   109,   109,   110,   110,   110,   110,   110,   110,   110,
     110,   110,   110,   110,   110,   110,   110,   110,   110,   110,
     110,   110,   110,   110,   110,   110,   110,   110,   110,   110,
     110,   110,   111,   111
};

/* YYR2[RULE-NUM] -- Number of symbols on the right-hand side of rule RULE-NUM.  */
static const yytype_int8 yyr2[] =
{
       0,     2,     2,     2,     2,     2,     2,     3,     3,     0,
       1,     0,     3,     5,     3,     3,     4,     3,     2,     0,
       5,     7,     0,     1,     2,     3,     1,     2,     0,     5,
       5,     0,     2,     3,     3,     3,     5,     5,     3,     3,
       1,     1,     3,     3,     5,     1,     3,     1,     1,     3,
       4,     4,     1,     0,     4,     7,     1,     3,     1,     0,
       3,     0,     3,     4,     0,     3,     0,     3,     4,     2,
       2,     2,     2,     3,     0,     3,     0,     3,     1,     3,
       1,     1,     1,     5,     1,     3,     3,     0,     2,     2,
       2,     2,     1,     3,     1,     3,     1,     3,     1,     3,
       1,     4,     5,     4,     4,     0,     1,     3,     1,     1,
       1,     1,     3,     1,     1,     1,     1,     1,     2,     3,
       4,     2,     2,     2,     3,     3,     3,     3,     3,     3,
       3,     3,     3,     3,     3,     3,     3,     3,     3,     3,
       1,     5,     1,     3
};


enum { YYENOMEM = -2 };

#define yyerrok         (yyerrstatus = 0)
#define yyclearin       (yychar = TOKEN_MBG_YYEMPTY)

#define YYACCEPT        goto yyacceptlab
#define YYABORT         goto yyabortlab
#define YYERROR         goto yyerrorlab
#define YYNOMEM         goto yyexhaustedlab


#define YYRECOVERING()  (!!yyerrstatus)

#define YYBACKUP(Token, Value)                                    \
  do                                                              \
    if (yychar == TOKEN_MBG_YYEMPTY)                                        \
      {                                                           \
        yychar = (Token);                                         \
        yylval = (Value);                                         \
        YYPOPSTACK (yylen);                                       \
        yystate = *yyssp;                                         \
        goto yybackup;                                            \
      }                                                           \
    else                                                          \
      {                                                           \
        yyerror (&yylloc, scanner, parser, YY_("syntax error: cannot back up")); \
        YYERROR;                                                  \
      }                                                           \
  while (0)

/* Backward compatibility with an undocumented macro.
   Use TOKEN_MBG_YYerror or TOKEN_MBG_YYUNDEF. */
#define YYERRCODE TOKEN_MBG_YYUNDEF

/* YYLLOC_DEFAULT -- Set CURRENT to span from RHS[1] to RHS[N].
   If N is 0, then set CURRENT to the empty location which ends
   the previous symbol: RHS[0] (always defined).  */

#ifndef YYLLOC_DEFAULT
# define YYLLOC_DEFAULT(Current, Rhs, N)                                \
    do                                                                  \
      if (N)                                                            \
        {                                                               \
          (Current).first_line   = YYRHSLOC (Rhs, 1).first_line;        \
          (Current).first_column = YYRHSLOC (Rhs, 1).first_column;      \
          (Current).last_line    = YYRHSLOC (Rhs, N).last_line;         \
          (Current).last_column  = YYRHSLOC (Rhs, N).last_column;       \
        }                                                               \
      else                                                              \
        {                                                               \
          (Current).first_line   = (Current).last_line   =              \
            YYRHSLOC (Rhs, 0).last_line;                                \
          (Current).first_column = (Current).last_column =              \
            YYRHSLOC (Rhs, 0).last_column;                              \
        }                                                               \
    while (0)
#endif

#define YYRHSLOC(Rhs, K) ((Rhs)[K])


/* Enable debugging if requested.  */
#if MBG_YYDEBUG

# ifndef YYFPRINTF
#  include <stdio.h> /* INFRINGES ON USER NAME SPACE */
#  define YYFPRINTF fprintf
# endif

# define YYDPRINTF(Args)                        \
do {                                            \
  if (yydebug)                                  \
    YYFPRINTF Args;                             \
} while (0)


/* YYLOCATION_PRINT -- Print the location on the stream.
   This macro was not mandated originally: define only if we know
   we won't break user code: when these are the locations we know.  */

# ifndef YYLOCATION_PRINT

#  if defined YY_LOCATION_PRINT

   /* Temporary convenience wrapper in case some people defined the
      undocumented and private YY_LOCATION_PRINT macros.  */
#   define YYLOCATION_PRINT(File, Loc)  YY_LOCATION_PRINT(File, *(Loc))

#  elif defined MBG_YYLTYPE_IS_TRIVIAL && MBG_YYLTYPE_IS_TRIVIAL

/* Print *YYLOCP on YYO.  Private, do not rely on its existence. */

YY_ATTRIBUTE_UNUSED
static int
yy_location_print_ (FILE *yyo, YYLTYPE const * const yylocp)
{
  int res = 0;
  int end_col = 0 != yylocp->last_column ? yylocp->last_column - 1 : 0;
  if (0 <= yylocp->first_line)
    {
      res += YYFPRINTF (yyo, "%d", yylocp->first_line);
      if (0 <= yylocp->first_column)
        res += YYFPRINTF (yyo, ".%d", yylocp->first_column);
    }
  if (0 <= yylocp->last_line)
    {
      if (yylocp->first_line < yylocp->last_line)
        {
          res += YYFPRINTF (yyo, "-%d", yylocp->last_line);
          if (0 <= end_col)
            res += YYFPRINTF (yyo, ".%d", end_col);
        }
      else if (0 <= end_col && yylocp->first_column < end_col)
        res += YYFPRINTF (yyo, "-%d", end_col);
    }
  return res;
}

#   define YYLOCATION_PRINT  yy_location_print_

    /* Temporary convenience wrapper in case some people defined the
       undocumented and private YY_LOCATION_PRINT macros.  */
#   define YY_LOCATION_PRINT(File, Loc)  YYLOCATION_PRINT(File, &(Loc))

#  else

#   define YYLOCATION_PRINT(File, Loc) ((void) 0)
    /* Temporary convenience wrapper in case some people defined the
       undocumented and private YY_LOCATION_PRINT macros.  */
#   define YY_LOCATION_PRINT  YYLOCATION_PRINT

#  endif
# endif /* !defined YYLOCATION_PRINT */


# define YY_SYMBOL_PRINT(Title, Kind, Value, Location)                    \
do {                                                                      \
  if (yydebug)                                                            \
    {                                                                     \
      YYFPRINTF (stderr, "%s ", Title);                                   \
      yy_symbol_print (stderr,                                            \
                  Kind, Value, Location, scanner, parser); \
      YYFPRINTF (stderr, "\n");                                           \
    }                                                                     \
} while (0)


/*-----------------------------------.
| Print this symbol's value on YYO.  |
`-----------------------------------*/

static void
yy_symbol_value_print (FILE *yyo,
                       yysymbol_kind_t yykind, YYSTYPE const * const yyvaluep, YYLTYPE const * const yylocationp, void *scanner, mbg_parser *parser)
{
  FILE *yyoutput = yyo;
  YY_USE (yyoutput);
  YY_USE (yylocationp);
  YY_USE (scanner);
  YY_USE (parser);
  if (!yyvaluep)
    return;
  YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
  YY_USE (yykind);
  YY_IGNORE_MAYBE_UNINITIALIZED_END
}


/*---------------------------.
| Print this symbol on YYO.  |
`---------------------------*/

static void
yy_symbol_print (FILE *yyo,
                 yysymbol_kind_t yykind, YYSTYPE const * const yyvaluep, YYLTYPE const * const yylocationp, void *scanner, mbg_parser *parser)
{
  YYFPRINTF (yyo, "%s %s (",
             yykind < YYNTOKENS ? "token" : "nterm", yysymbol_name (yykind));

  YYLOCATION_PRINT (yyo, yylocationp);
  YYFPRINTF (yyo, ": ");
  yy_symbol_value_print (yyo, yykind, yyvaluep, yylocationp, scanner, parser);
  YYFPRINTF (yyo, ")");
}

/*------------------------------------------------------------------.
| yy_stack_print -- Print the state stack from its BOTTOM up to its |
| TOP (included).                                                   |
`------------------------------------------------------------------*/

static void
yy_stack_print (yy_state_t *yybottom, yy_state_t *yytop)
{
  YYFPRINTF (stderr, "Stack now");
  for (; yybottom <= yytop; yybottom++)
    {
      int yybot = *yybottom;
      YYFPRINTF (stderr, " %d", yybot);
    }
  YYFPRINTF (stderr, "\n");
}

# define YY_STACK_PRINT(Bottom, Top)                            \
do {                                                            \
  if (yydebug)                                                  \
    yy_stack_print ((Bottom), (Top));                           \
} while (0)


/*------------------------------------------------.
| Report that the YYRULE is going to be reduced.  |
`------------------------------------------------*/

static void
yy_reduce_print (yy_state_t *yyssp, YYSTYPE *yyvsp, YYLTYPE *yylsp,
                 int yyrule, void *scanner, mbg_parser *parser)
{
  int yylno = yyrline[yyrule];
  int yynrhs = yyr2[yyrule];
  int yyi;
  YYFPRINTF (stderr, "Reducing stack by rule %d (line %d):\n",
             yyrule - 1, yylno);
  /* The symbols being reduced.  */
  for (yyi = 0; yyi < yynrhs; yyi++)
    {
      YYFPRINTF (stderr, "   $%d = ", yyi + 1);
      yy_symbol_print (stderr,
                       YY_ACCESSING_SYMBOL (+yyssp[yyi + 1 - yynrhs]),
                       &yyvsp[(yyi + 1) - (yynrhs)],
                       &(yylsp[(yyi + 1) - (yynrhs)]), scanner, parser);
      YYFPRINTF (stderr, "\n");
    }
}

# define YY_REDUCE_PRINT(Rule)          \
do {                                    \
  if (yydebug)                          \
    yy_reduce_print (yyssp, yyvsp, yylsp, Rule, scanner, parser); \
} while (0)

/* Nonzero means print parse trace.  It is left uninitialized so that
   multiple parsers can coexist.  */
int yydebug;
#else /* !MBG_YYDEBUG */
# define YYDPRINTF(Args) ((void) 0)
# define YY_SYMBOL_PRINT(Title, Kind, Value, Location)
# define YY_STACK_PRINT(Bottom, Top)
# define YY_REDUCE_PRINT(Rule)
#endif /* !MBG_YYDEBUG */


/* YYINITDEPTH -- initial size of the parser's stacks.  */
#ifndef YYINITDEPTH
# define YYINITDEPTH 200
#endif

/* YYMAXDEPTH -- maximum size the stacks can grow to (effective only
   if the built-in stack extension method is used).

   Do not make this value too large; the results are undefined if
   YYSTACK_ALLOC_MAXIMUM < YYSTACK_BYTES (YYMAXDEPTH)
   evaluated with infinite-precision integer arithmetic.  */

#ifndef YYMAXDEPTH
# define YYMAXDEPTH 10000
#endif


/* Context of a parse error.  */
typedef struct
{
  yy_state_t *yyssp;
  yysymbol_kind_t yytoken;
  YYLTYPE *yylloc;
} yypcontext_t;

/* Put in YYARG at most YYARGN of the expected tokens given the
   current YYCTX, and return the number of tokens stored in YYARG.  If
   YYARG is null, return the number of expected tokens (guaranteed to
   be less than YYNTOKENS).  Return YYENOMEM on memory exhaustion.
   Return 0 if there are more than YYARGN expected tokens, yet fill
   YYARG up to YYARGN. */
static int
yypcontext_expected_tokens (const yypcontext_t *yyctx,
                            yysymbol_kind_t yyarg[], int yyargn)
{
  /* Actual size of YYARG. */
  int yycount = 0;
  int yyn = yypact[+*yyctx->yyssp];
  if (!yypact_value_is_default (yyn))
    {
      /* Start YYX at -YYN if negative to avoid negative indexes in
         YYCHECK.  In other words, skip the first -YYN actions for
         this state because they are default actions.  */
      int yyxbegin = yyn < 0 ? -yyn : 0;
      /* Stay within bounds of both yycheck and yytname.  */
      int yychecklim = YYLAST - yyn + 1;
      int yyxend = yychecklim < YYNTOKENS ? yychecklim : YYNTOKENS;
      int yyx;
      for (yyx = yyxbegin; yyx < yyxend; ++yyx)
        if (yycheck[yyx + yyn] == yyx && yyx != YYSYMBOL_YYerror
            && !yytable_value_is_error (yytable[yyx + yyn]))
          {
            if (!yyarg)
              ++yycount;
            else if (yycount == yyargn)
              return 0;
            else
              yyarg[yycount++] = YY_CAST (yysymbol_kind_t, yyx);
          }
    }
  if (yyarg && yycount == 0 && 0 < yyargn)
    yyarg[0] = YYSYMBOL_YYEMPTY;
  return yycount;
}




/* The kind of the lookahead of this context.  */
static yysymbol_kind_t
yypcontext_token (const yypcontext_t *yyctx) YY_ATTRIBUTE_UNUSED;

static yysymbol_kind_t
yypcontext_token (const yypcontext_t *yyctx)
{
  return yyctx->yytoken;
}

/* The location of the lookahead of this context.  */
static YYLTYPE *
yypcontext_location (const yypcontext_t *yyctx) YY_ATTRIBUTE_UNUSED;

static YYLTYPE *
yypcontext_location (const yypcontext_t *yyctx)
{
  return yyctx->yylloc;
}

/* User defined function to report a syntax error.  */
static int
yyreport_syntax_error (const yypcontext_t *yyctx, void *scanner, mbg_parser *parser);

/*-----------------------------------------------.
| Release the memory associated to this symbol.  |
`-----------------------------------------------*/

static void
yydestruct (const char *yymsg,
            yysymbol_kind_t yykind, YYSTYPE *yyvaluep, YYLTYPE *yylocationp, void *scanner, mbg_parser *parser)
{
  YY_USE (yyvaluep);
  YY_USE (yylocationp);
  YY_USE (scanner);
  YY_USE (parser);
  if (!yymsg)
    yymsg = "Deleting";
  YY_SYMBOL_PRINT (yymsg, yykind, yyvaluep, yylocationp);

  YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
  YY_USE (yykind);
  YY_IGNORE_MAYBE_UNINITIALIZED_END
}






/*----------.
| yyparse.  |
`----------*/

int
yyparse (void *scanner, mbg_parser *parser)
{
/* Lookahead token kind.  */
int yychar;


/* The semantic value of the lookahead symbol.  */
/* Default value used for initialization, for pacifying older GCCs
   or non-GCC compilers.  */
YY_INITIAL_VALUE (static YYSTYPE yyval_default;)
YYSTYPE yylval YY_INITIAL_VALUE (= yyval_default);

/* Location data for the lookahead symbol.  */
static YYLTYPE yyloc_default
# if defined MBG_YYLTYPE_IS_TRIVIAL && MBG_YYLTYPE_IS_TRIVIAL
  = { 1, 1, 1, 1 }
# endif
;
YYLTYPE yylloc = yyloc_default;

    /* Number of syntax errors so far.  */
    int yynerrs = 0;

    yy_state_fast_t yystate = 0;
    /* Number of tokens to shift before error messages enabled.  */
    int yyerrstatus = 0;

    /* Refer to the stacks through separate pointers, to allow yyoverflow
       to reallocate them elsewhere.  */

    /* Their size.  */
    YYPTRDIFF_T yystacksize = YYINITDEPTH;

    /* The state stack: array, bottom, top.  */
    yy_state_t yyssa[YYINITDEPTH];
    yy_state_t *yyss = yyssa;
    yy_state_t *yyssp = yyss;

    /* The semantic value stack: array, bottom, top.  */
    YYSTYPE yyvsa[YYINITDEPTH];
    YYSTYPE *yyvs = yyvsa;
    YYSTYPE *yyvsp = yyvs;

    /* The location stack: array, bottom, top.  */
    YYLTYPE yylsa[YYINITDEPTH];
    YYLTYPE *yyls = yylsa;
    YYLTYPE *yylsp = yyls;

  int yyn;
  /* The return value of yyparse.  */
  int yyresult;
  /* Lookahead symbol kind.  */
  yysymbol_kind_t yytoken = YYSYMBOL_YYEMPTY;
  /* The variables used to return semantic value and location from the
     action routines.  */
  YYSTYPE yyval;
  YYLTYPE yyloc;

  /* The locations where the error started and ended.  */
  YYLTYPE yyerror_range[3];



#define YYPOPSTACK(N)   (yyvsp -= (N), yyssp -= (N), yylsp -= (N))

  /* The number of symbols on the RHS of the reduced rule.
     Keep to zero when no symbol should be popped.  */
  int yylen = 0;

  YYDPRINTF ((stderr, "Starting parse\n"));

  yychar = TOKEN_MBG_YYEMPTY; /* Cause a token to be read.  */

  yylsp[0] = yylloc;
  goto yysetstate;


/*------------------------------------------------------------.
| yynewstate -- push a new state, which is found in yystate.  |
`------------------------------------------------------------*/
yynewstate:
  /* In all cases, when you get here, the value and location stacks
     have just been pushed.  So pushing a state here evens the stacks.  */
  yyssp++;


/*--------------------------------------------------------------------.
| yysetstate -- set current state (the top of the stack) to yystate.  |
`--------------------------------------------------------------------*/
yysetstate:
  YYDPRINTF ((stderr, "Entering state %d\n", yystate));
  YY_ASSERT (0 <= yystate && yystate < YYNSTATES);
  YY_IGNORE_USELESS_CAST_BEGIN
  *yyssp = YY_CAST (yy_state_t, yystate);
  YY_IGNORE_USELESS_CAST_END
  YY_STACK_PRINT (yyss, yyssp);

  if (yyss + yystacksize - 1 <= yyssp)
#if !defined yyoverflow && !defined YYSTACK_RELOCATE
    YYNOMEM;
#else
    {
      /* Get the current used size of the three stacks, in elements.  */
      YYPTRDIFF_T yysize = yyssp - yyss + 1;

# if defined yyoverflow
      {
        /* Give user a chance to reallocate the stack.  Use copies of
           these so that the &'s don't force the real ones into
           memory.  */
        yy_state_t *yyss1 = yyss;
        YYSTYPE *yyvs1 = yyvs;
        YYLTYPE *yyls1 = yyls;

        /* Each stack pointer address is followed by the size of the
           data in use in that stack, in bytes.  This used to be a
           conditional around just the two extra args, but that might
           be undefined if yyoverflow is a macro.  */
        yyoverflow (YY_("memory exhausted"),
                    &yyss1, yysize * YYSIZEOF (*yyssp),
                    &yyvs1, yysize * YYSIZEOF (*yyvsp),
                    &yyls1, yysize * YYSIZEOF (*yylsp),
                    &yystacksize);
        yyss = yyss1;
        yyvs = yyvs1;
        yyls = yyls1;
      }
# else /* defined YYSTACK_RELOCATE */
      /* Extend the stack our own way.  */
      if (YYMAXDEPTH <= yystacksize)
        YYNOMEM;
      yystacksize *= 2;
      if (YYMAXDEPTH < yystacksize)
        yystacksize = YYMAXDEPTH;

      {
        yy_state_t *yyss1 = yyss;
        union yyalloc *yyptr =
          YY_CAST (union yyalloc *,
                   YYSTACK_ALLOC (YY_CAST (YYSIZE_T, YYSTACK_BYTES (yystacksize))));
        if (! yyptr)
          YYNOMEM;
        YYSTACK_RELOCATE (yyss_alloc, yyss);
        YYSTACK_RELOCATE (yyvs_alloc, yyvs);
        YYSTACK_RELOCATE (yyls_alloc, yyls);
#  undef YYSTACK_RELOCATE
        if (yyss1 != yyssa)
          YYSTACK_FREE (yyss1);
      }
# endif

      yyssp = yyss + yysize - 1;
      yyvsp = yyvs + yysize - 1;
      yylsp = yyls + yysize - 1;

      YY_IGNORE_USELESS_CAST_BEGIN
      YYDPRINTF ((stderr, "Stack size increased to %ld\n",
                  YY_CAST (long, yystacksize)));
      YY_IGNORE_USELESS_CAST_END

      if (yyss + yystacksize - 1 <= yyssp)
        YYABORT;
    }
#endif /* !defined yyoverflow && !defined YYSTACK_RELOCATE */


  if (yystate == YYFINAL)
    YYACCEPT;

  goto yybackup;


/*-----------.
| yybackup.  |
`-----------*/
yybackup:
  /* Do appropriate processing given the current state.  Read a
     lookahead token if we need one and don't already have one.  */

  /* First try to decide what to do without reference to lookahead token.  */
  yyn = yypact[yystate];
  if (yypact_value_is_default (yyn))
    goto yydefault;

  /* Not known => get a lookahead token if don't already have one.  */

  /* YYCHAR is either empty, or end-of-input, or a valid lookahead.  */
  if (yychar == TOKEN_MBG_YYEMPTY)
    {
      YYDPRINTF ((stderr, "Reading a token\n"));
      yychar = yylex (&yylval, &yylloc, scanner);
    }

  if (yychar <= TOKEN_YYEOF)
    {
      yychar = TOKEN_YYEOF;
      yytoken = YYSYMBOL_YYEOF;
      YYDPRINTF ((stderr, "Now at end of input.\n"));
    }
  else if (yychar == TOKEN_MBG_YYerror)
    {
      /* The scanner already issued an error message, process directly
         to error recovery.  But do not keep the error token as
         lookahead, it is too special and may lead us to an endless
         loop in error recovery. */
      yychar = TOKEN_MBG_YYUNDEF;
      yytoken = YYSYMBOL_YYerror;
      yyerror_range[1] = yylloc;
      goto yyerrlab1;
    }
  else
    {
      yytoken = YYTRANSLATE (yychar);
      YY_SYMBOL_PRINT ("Next token is", yytoken, &yylval, &yylloc);
    }

  /* If the proper action on seeing token YYTOKEN is to reduce or to
     detect an error, take that action.  */
  yyn += yytoken;
  if (yyn < 0 || YYLAST < yyn || yycheck[yyn] != yytoken)
    goto yydefault;
  yyn = yytable[yyn];
  if (yyn <= 0)
    {
      if (yytable_value_is_error (yyn))
        goto yyerrlab;
      yyn = -yyn;
      goto yyreduce;
    }

  /* Count tokens shifted since error; after three, turn off error
     status.  */
  if (yyerrstatus)
    yyerrstatus--;

  /* Shift the lookahead token.  */
  YY_SYMBOL_PRINT ("Shifting", yytoken, &yylval, &yylloc);
  yystate = yyn;
  YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
  *++yyvsp = yylval;
  YY_IGNORE_MAYBE_UNINITIALIZED_END
  *++yylsp = yylloc;

  /* Discard the shifted token.  */
  yychar = TOKEN_MBG_YYEMPTY;
  goto yynewstate;


/*-----------------------------------------------------------.
| yydefault -- do the default action for the current state.  |
`-----------------------------------------------------------*/
yydefault:
  yyn = yydefact[yystate];
  if (yyn == 0)
    goto yyerrlab;
  goto yyreduce;


/*-----------------------------.
| yyreduce -- do a reduction.  |
`-----------------------------*/
yyreduce:
  /* yyn is the number of a rule to reduce with.  */
  yylen = yyr2[yyn];

  /* If YYLEN is nonzero, implement the default value of the action:
     '$$ = $1'.

     Otherwise, the following line sets YYVAL to garbage.
     This behavior is undocumented and Bison
     users should not rely upon it.  Assigning to YYVAL
     unconditionally makes the parser a bit smaller, and it avoids a
     GCC warning that YYVAL may be used uninitialized.  */
  yyval = yyvsp[1-yylen];

  /* Default location. */
  YYLLOC_DEFAULT (yyloc, (yylsp - yylen), yylen);
  yyerror_range[1] = yyloc;
  YY_REDUCE_PRINT (yyn);
  switch (yyn)
    {
  case 7: /* source: START_RULE expression optional_semicolon  */
                                             { DO(mbg_parser_rule(parser)); }
    break;

  case 13: /* definition: "`node`" "a name" '{' attributes '}'  */
                                 { DO(mbg_parser_definition(parser, (yyvsp[-3].word))); }
    break;

  case 14: /* definition: "a name" ':' expression  */
                                 { DO(mbg_parser_short_definition(parser, (yyvsp[-2].word))); }
    break;

  case 15: /* definition: "a name" ARROW expression  */
                                 { DO(mbg_parser_short_definition(parser, (yyvsp[-2].word))); }
    break;

  case 16: /* definition: "a name" ',' expression columns  */
                                 { DO(mbg_parser_columns(parser, (yyvsp[-3].word), (yyvsp[0].columns))); }
    break;

  case 17: /* definition: block block_items '}'  */
                                 { DO(mbg_parser_end_block(parser)); }
    break;

  case 18: /* block: "a name" '{'  */
                { DO(mbg_parser_begin_block(parser, (yyvsp[-1].word))); }
    break;

  case 20: /* block_items: block_items "a name" '=' expression ';'  */
                                                 { DO(mbg_parser_block_rate(parser, (yyvsp[-3].word))); }
    break;

  case 21: /* block_items: block_items "a name" '.' "a name" '=' expression ';'  */
                                                 { DO(mbg_parser_daughter(parser, (yyvsp[-5].word), (yyvsp[-3].word))); }
    break;

  case 22: /* columns: %empty  */
                      { (yyval.columns) = (mbg_columns){0}; }
    break;

  case 24: /* columns: ',' "a number"  */
                      { (yyval.columns) = (mbg_columns){(yylsp[-1]), (yylsp[0]), (yyvsp[0].number), (yylsp[0]).end}; }
    break;

  case 25: /* columns: ',' "a number" commas  */
                      { (yyval.columns) = (mbg_columns){(yylsp[-2]), (yylsp[-1]), (yyvsp[-1].number), (yyvsp[0].columns).end}; }
    break;

  case 26: /* commas: ','  */
               { (yyval.columns) = (mbg_columns){.first_comma = (yylsp[0]), .end = (yylsp[0]).end}; }
    break;

  case 27: /* commas: commas ','  */
               { (yyval.columns) = (yyvsp[-1].columns); (yyval.columns).end = (yylsp[0]).end; }
    break;

  case 29: /* attributes: attributes "a name" '=' expression ';'  */
                                       { DO(mbg_parser_attribute(parser, (yyvsp[-3].word), (mbg_span){0})); }
    break;

  case 30: /* attributes: attributes "a name" '=' "a string" ';'  */
                                       { DO(mbg_parser_attribute(parser, (yyvsp[-3].word), (yylsp[-1]))); }
    break;

  case 34: /* statement: "a $variable" '=' expression  */
                                 { DO(mbg_parser_statement(parser, MBG_SET_VARIABLE, (yyvsp[-2].word))); }
    break;

  case 35: /* statement: "a name" '=' expression  */
                                 { DO(mbg_parser_statement(parser, MBG_SET_SETTING, (yyvsp[-2].word))); }
    break;

  case 36: /* statement: "a name" '.' "a name" '=' expression  */
                                 { DO(mbg_parser_node_statement(parser, (yyvsp[-4].word), (yyvsp[-2].word))); }
    break;

  case 37: /* statement: "a name" '.' "a name" '=' schedule  */
                                 { DO(mbg_parser_node_statement(parser, (yyvsp[-4].word), (yyvsp[-2].word))); }
    break;

  case 38: /* statement: group '=' rows  */
                                 { DO(mbg_parser_weights(parser)); }
    break;

  case 39: /* statement: custom_output '=' expression  */
                                 { DO(mbg_parser_end_output(parser, (yylsp[-2]))); }
    break;

  case 40: /* custom_output: CUSTOM_OUTPUT  */
                             { DO(mbg_parser_begin_output(parser, (yylsp[0]))); }
    break;

  case 43: /* entry: "a number" ':' expression  */
                          {
      uint32_t time;
      DO(mbg_parser_number(parser, (yyvsp[-2].number), &time));
      DO(mbg_parser_item(parser, time) && mbg_parser_item(parser, (yyvsp[0].term)));
    }
    break;

  case 44: /* group: '[' members ']' '.' "a name"  */
                                { DO(mbg_parser_begin_rows(parser, (yyvsp[0].word))); }
    break;

  case 47: /* member: "a name"  */
             { DO(mbg_parser_member(parser, (yyvsp[0].word))); }
    break;

  case 50: /* row: item '[' items ']'  */
                       { DO(mbg_parser_row(parser)); }
    break;

  case 53: /* $@1: %empty  */
                       { DO(mbg_parser_next_founders(parser)); }
    break;

  case 55: /* founders: '{' '[' items ']' ':' item '}'  */
                                         { DO(mbg_parser_founders(parser, (yylsp[-6]))); }
    break;

  case 58: /* item: atom  */
           { DO(mbg_parser_item(parser, (yyvsp[0].term))); }
    break;

  case 62: /* aeon_line: "a name" "an arrow" "a name"  */
                            { DO(mbg_parser_mention(parser, (yyvsp[-2].word)) && mbg_parser_mention(parser, (yyvsp[0].word))); }
    break;

  case 63: /* aeon_line: '$' "a name" ':' expression  */
                            { DO(mbg_parser_define(parser, (yyvsp[-2].word), "logic")); }
    break;

  case 67: /* booleannet_line: "a name" "`*=`" expression  */
                                { DO(mbg_parser_ranked_rule(parser, 1, (yyvsp[-2].word))); }
    break;

  case 68: /* booleannet_line: RANK "a name" "`*=`" expression  */
                                { DO(mbg_parser_ranked_rule(parser, (yyvsp[-3].number), (yyvsp[-2].word))); }
    break;

  case 69: /* booleannet_line: started "TRUE or FALSE"  */
                                { DO(mbg_parser_start(parser, (yyvsp[-1].count), (yyvsp[0].number))); }
    break;

  case 70: /* booleannet_line: started "`Random`"  */
                                { DO(mbg_parser_random_start(parser, (yyvsp[-1].count))); }
    break;

  case 71: /* booleannet_line: started '('  */
                                { DO(mbg_parser_piecewise_start(parser)); }
    break;

  case 72: /* started: "a name" '='  */
                     { (yyval.count) = 1; DO(mbg_parser_mention(parser, (yyvsp[-1].word))); }
    break;

  case 73: /* started: started "a name" '='  */
                     { (yyval.count) = (yyvsp[-2].count) + 1; DO(mbg_parser_mention(parser, (yyvsp[-1].word))); }
    break;

  case 77: /* cell_collective_line: "a name" '=' expression  */
                                                   { DO(mbg_parser_define(parser, (yyvsp[-2].word), "logic")); }
    break;

  case 78: /* query: dashed_nodes  */
                                { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &(yyval.term))); }
    break;

  case 79: /* query: STATE_OPEN braced_nodes '}'  */
                                { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &(yyval.term))); }
    break;

  case 80: /* query: NIL  */
                                { DO(mbg_parser_query(parser, MBG_QUERY_STATE, &(yyval.term))); }
    break;

  case 81: /* query: RAND  */
                                { DO(mbg_parser_query(parser, MBG_QUERY_RAND, &(yyval.term))); }
    break;

  case 82: /* query: POP_RATIO  */
                                { DO(mbg_parser_query(parser, MBG_QUERY_POP_RATIO, &(yyval.term))); }
    break;

  case 83: /* query: PROBABILITY_OPEN node_tuple '=' level_tuple ']'  */
                                                    { DO(mbg_parser_probability(parser, (yylsp[-4]), &(yyval.term))); }
    break;

  case 84: /* listed_node: "a node"  */
                       { DO(mbg_parser_member(parser, (yyvsp[0].word))); }
    break;

  case 100: /* level: "a number"  */
           {
      uint32_t level;
      DO(mbg_parser_number(parser, (yyvsp[0].number), &level) && mbg_parser_item(parser, level));
    }
    break;

  case 101: /* count: "`#cell`" '(' next_term ')'  */
                                            { DO(mbg_parser_count(parser, (yylsp[-3]), (yyvsp[-1].term), &(yyval.term))); }
    break;

  case 102: /* count: "`#cell`" '(' next_term expression ')'  */
                                            { DO(mbg_parser_count(parser, (yylsp[-4]), (yyvsp[-2].term), &(yyval.term))); }
    break;

  case 103: /* count: "`#cell(`" next_term counted_state ')'  */
                                            { DO(mbg_parser_count(parser, (yylsp[-3]), (yyvsp[-2].term), &(yyval.term))); }
    break;

  case 104: /* count: "`#cell(`" next_term NIL ')'  */
                                            { DO(mbg_parser_count(parser, (yylsp[-3]), (yyvsp[-2].term), &(yyval.term))); }
    break;

  case 105: /* next_term: %empty  */
                  { (yyval.term) = (uint32_t)parser->syntax->terms.count; }
    break;

  case 107: /* counted_state: counted_state DASHES counted_node  */
                                      { BINARY((yyval.term), MBG_OP_AND, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 108: /* counted_node: "a node"  */
                        { DO(mbg_parser_word(parser, MBG_OP_NODE, (yyvsp[0].word), &(yyval.term))); }
    break;

  case 109: /* atom: "a number"  */
                       { DO(mbg_parser_number(parser, (yyvsp[0].number), &(yyval.term))); }
    break;

  case 110: /* atom: "TRUE or FALSE"  */
                       { DO(mbg_parser_number(parser, (yyvsp[0].number), &(yyval.term))); }
    break;

  case 111: /* atom: "a $variable"  */
                       { DO(mbg_parser_word(parser, MBG_OP_VARIABLE, (yyvsp[0].word), &(yyval.term))); }
    break;

  case 112: /* atom: '(' expression ')'  */
                       { (yyval.term) = (yyvsp[-1].term); }
    break;

  case 116: /* expression: "a node"  */
                                        { DO(mbg_parser_node(parser, (yyvsp[0].word), &(yyval.term))); }
    break;

  case 117: /* expression: "a name"  */
                                        { DO(mbg_parser_node(parser, (yyvsp[0].word), &(yyval.term))); }
    break;

  case 118: /* expression: '@' "a name"  */
                                        { DO(mbg_parser_word(parser, MBG_OP_ALIAS, (yyvsp[0].word), &(yyval.term))); }
    break;

  case 119: /* expression: "a name" '(' ')'  */
                                        { DO(mbg_parser_call(parser, (yyvsp[-2].word), 0, &(yyval.term))); }
    break;

  case 120: /* expression: "a name" '(' arguments ')'  */
                                        { DO(mbg_parser_call(parser, (yyvsp[-3].word), (yyvsp[-1].count), &(yyval.term))); }
    break;

  case 121: /* expression: NOT expression  */
                                        { UNARY((yyval.term), MBG_OP_NOT, (yyvsp[0].term)); }
    break;

  case 122: /* expression: '-' expression  */
                                        { UNARY((yyval.term), MBG_OP_NEGATE, (yyvsp[0].term)); }
    break;

  case 123: /* expression: '+' expression  */
                                        { (yyval.term) = (yyvsp[0].term); }
    break;

  case 124: /* expression: expression '*' expression  */
                                        { BINARY((yyval.term), MBG_OP_MULTIPLY, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 125: /* expression: expression '/' expression  */
                                        { BINARY((yyval.term), MBG_OP_DIVIDE, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 126: /* expression: expression '+' expression  */
                                        { BINARY((yyval.term), MBG_OP_ADD, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 127: /* expression: expression '-' expression  */
                                        { BINARY((yyval.term), MBG_OP_SUBTRACT, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 128: /* expression: expression '<' expression  */
                                        { BINARY((yyval.term), MBG_OP_LESS, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 129: /* expression: expression LESS_EQUAL expression  */
                                        { BINARY((yyval.term), MBG_OP_LESS_EQUAL, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 130: /* expression: expression '>' expression  */
                                        { BINARY((yyval.term), MBG_OP_GREATER, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 131: /* expression: expression GREATER_EQUAL expression  */
                                        { BINARY((yyval.term), MBG_OP_GREATER_EQUAL, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 132: /* expression: expression EQUAL expression  */
                                        { BINARY((yyval.term), MBG_OP_EQUAL, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 133: /* expression: expression NOT_EQUAL expression  */
                                        { BINARY((yyval.term), MBG_OP_NOT_EQUAL, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 134: /* expression: expression AND expression  */
                                        { BINARY((yyval.term), MBG_OP_AND, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 135: /* expression: expression OR expression  */
                                        { BINARY((yyval.term), MBG_OP_OR, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 136: /* expression: expression XOR expression  */
                                        { BINARY((yyval.term), MBG_OP_XOR, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 137: /* expression: expression AEON_XOR expression  */
                                        { BINARY((yyval.term), MBG_OP_XOR, (yyvsp[-2].term), (yyvsp[0].term)); }
    break;

  case 138: /* expression: expression IMPLIES expression  */
                                        { DO(mbg_parser_implication(parser, (yyvsp[-2].term), (yyvsp[0].term), &(yyval.term))); }
    break;

  case 139: /* expression: expression IFF expression  */
                                        { BINARY((yyval.term), MBG_OP_XOR, (yyvsp[-2].term), (yyvsp[0].term)); UNARY((yyval.term), MBG_OP_NOT, (yyval.term)); }
    break;

  case 140: /* expression: "`Random`"  */
                                        { (yyval.term) = 0; DO(mbg_parser_random_rule(parser, (yylsp[0]))); }
    break;

  case 141: /* expression: expression '?' expression ':' expression  */
                                             {
      DO(mbg_parser_operator(parser, MBG_OP_SELECT, (yyvsp[-4].term), (yyvsp[-2].term), (yyvsp[0].term), &(yyval.term)));
    }
    break;

  case 142: /* arguments: expression  */
                             { (yyval.count) = 1; DO(mbg_parser_argument(parser, (yyvsp[0].term))); }
    break;

  case 143: /* arguments: arguments ',' expression  */
                             { (yyval.count) = (yyvsp[-2].count) + 1; DO(mbg_parser_argument(parser, (yyvsp[0].term))); }
    break;



      default: break;
    }
  /* User semantic actions sometimes alter yychar, and that requires
     that yytoken be updated with the new translation.  We take the
     approach of translating immediately before every use of yytoken.
     One alternative is translating here after every semantic action,
     but that translation would be missed if the semantic action invokes
     YYABORT, YYACCEPT, or YYERROR immediately after altering yychar or
     if it invokes YYBACKUP.  In the case of YYABORT or YYACCEPT, an
     incorrect destructor might then be invoked immediately.  In the
     case of YYERROR or YYBACKUP, subsequent parser actions might lead
     to an incorrect destructor call or verbose syntax error message
     before the lookahead is translated.  */
  YY_SYMBOL_PRINT ("-> $$ =", YY_CAST (yysymbol_kind_t, yyr1[yyn]), &yyval, &yyloc);

  YYPOPSTACK (yylen);
  yylen = 0;

  *++yyvsp = yyval;
  *++yylsp = yyloc;

  /* Now 'shift' the result of the reduction.  Determine what state
     that goes to, based on the state we popped back to and the rule
     number reduced by.  */
  {
    const int yylhs = yyr1[yyn] - YYNTOKENS;
    const int yyi = yypgoto[yylhs] + *yyssp;
    yystate = (0 <= yyi && yyi <= YYLAST && yycheck[yyi] == *yyssp
               ? yytable[yyi]
               : yydefgoto[yylhs]);
  }

  goto yynewstate;


/*--------------------------------------.
| yyerrlab -- here on detecting error.  |
`--------------------------------------*/
yyerrlab:
  /* Make sure we have latest lookahead translation.  See comments at
     user semantic actions for why this is necessary.  */
  yytoken = yychar == TOKEN_MBG_YYEMPTY ? YYSYMBOL_YYEMPTY : YYTRANSLATE (yychar);
  /* If not already recovering from an error, report this error.  */
  if (!yyerrstatus)
    {
      ++yynerrs;
      {
        yypcontext_t yyctx
          = {yyssp, yytoken, &yylloc};
        if (yyreport_syntax_error (&yyctx, scanner, parser) == 2)
          YYNOMEM;
      }
    }

  yyerror_range[1] = yylloc;
  if (yyerrstatus == 3)
    {
      /* If just tried and failed to reuse lookahead token after an
         error, discard it.  */

      if (yychar <= TOKEN_YYEOF)
        {
          /* Return failure if at end of input.  */
          if (yychar == TOKEN_YYEOF)
            YYABORT;
        }
      else
        {
          yydestruct ("Error: discarding",
                      yytoken, &yylval, &yylloc, scanner, parser);
          yychar = TOKEN_MBG_YYEMPTY;
        }
    }

  /* Else will try to reuse lookahead token after shifting the error
     token.  */
  goto yyerrlab1;


/*---------------------------------------------------.
| yyerrorlab -- error raised explicitly by YYERROR.  |
`---------------------------------------------------*/
yyerrorlab:
  /* Pacify compilers when the user code never invokes YYERROR and the
     label yyerrorlab therefore never appears in user code.  */
  if (0)
    YYERROR;
  ++yynerrs;

  /* Do not reclaim the symbols of the rule whose action triggered
     this YYERROR.  */
  YYPOPSTACK (yylen);
  yylen = 0;
  YY_STACK_PRINT (yyss, yyssp);
  yystate = *yyssp;
  goto yyerrlab1;


/*-------------------------------------------------------------.
| yyerrlab1 -- common code for both syntax error and YYERROR.  |
`-------------------------------------------------------------*/
yyerrlab1:
  yyerrstatus = 3;      /* Each real token shifted decrements this.  */

  /* Pop stack until we find a state that shifts the error token.  */
  for (;;)
    {
      yyn = yypact[yystate];
      if (!yypact_value_is_default (yyn))
        {
          yyn += YYSYMBOL_YYerror;
          if (0 <= yyn && yyn <= YYLAST && yycheck[yyn] == YYSYMBOL_YYerror)
            {
              yyn = yytable[yyn];
              if (0 < yyn)
                break;
            }
        }

      /* Pop the current state because it cannot handle the error token.  */
      if (yyssp == yyss)
        YYABORT;

      yyerror_range[1] = *yylsp;
      yydestruct ("Error: popping",
                  YY_ACCESSING_SYMBOL (yystate), yyvsp, yylsp, scanner, parser);
      YYPOPSTACK (1);
      yystate = *yyssp;
      YY_STACK_PRINT (yyss, yyssp);
    }

  YY_IGNORE_MAYBE_UNINITIALIZED_BEGIN
  *++yyvsp = yylval;
  YY_IGNORE_MAYBE_UNINITIALIZED_END

  yyerror_range[2] = yylloc;
  ++yylsp;
  YYLLOC_DEFAULT (*yylsp, yyerror_range, 2);

  /* Shift the error token.  */
  YY_SYMBOL_PRINT ("Shifting", YY_ACCESSING_SYMBOL (yyn), yyvsp, yylsp);

  yystate = yyn;
  goto yynewstate;


/*-------------------------------------.
| yyacceptlab -- YYACCEPT comes here.  |
`-------------------------------------*/
yyacceptlab:
  yyresult = 0;
  goto yyreturnlab;


/*-----------------------------------.
| yyabortlab -- YYABORT comes here.  |
`-----------------------------------*/
yyabortlab:
  yyresult = 1;
  goto yyreturnlab;


/*-----------------------------------------------------------.
| yyexhaustedlab -- YYNOMEM (memory exhaustion) comes here.  |
`-----------------------------------------------------------*/
yyexhaustedlab:
  yyerror (&yylloc, scanner, parser, YY_("memory exhausted"));
  yyresult = 2;
  goto yyreturnlab;


/*----------------------------------------------------------.
| yyreturnlab -- parsing is finished, clean up and return.  |
`----------------------------------------------------------*/
yyreturnlab:
  if (yychar != TOKEN_MBG_YYEMPTY)
    {
      /* Make sure we have latest lookahead translation.  See comments at
         user semantic actions for why this is necessary.  */
      yytoken = YYTRANSLATE (yychar);
      yydestruct ("Cleanup: discarding lookahead",
                  yytoken, &yylval, &yylloc, scanner, parser);
    }
  /* Do not reclaim the symbols of the rule whose action triggered
     this YYABORT or YYACCEPT.  */
  YYPOPSTACK (yylen);
  YY_STACK_PRINT (yyss, yyssp);
  while (yyssp != yyss)
    {
      yydestruct ("Cleanup: popping",
                  YY_ACCESSING_SYMBOL (+*yyssp), yyvsp, yylsp, scanner, parser);
      YYPOPSTACK (1);
    }
#ifndef yyoverflow
  if (yyss != yyssa)
    YYSTACK_FREE (yyss);
#endif

  return yyresult;
}



/* Lists the tokens that could come next. Operators are left out: there are too many. */
static void describe_expected(const yypcontext_t *context, mbg_text *text) {
  yysymbol_kind_t tokens[YYNTOKENS];
  const int count = yypcontext_expected_tokens(context, tokens, YYNTOKENS);
  for (int i = 0; i < count; i++) {
    if (tokens[i] != YYSYMBOL_NOT) continue;
    mbg_text_printf(text, "an expression");
    return;
  }
  for (int i = 0; i < count; i++) {
    const char *name = yysymbol_name(tokens[i]);
    const char *separator = text->length > 0 ? " or " : "";
    /* After a name, a brace opens only a population's block. */
    if (tokens[i] == YYSYMBOL_YYEOF || (name[1] == '{' && count > 1)) continue;
    if (name[0] == '\'') {
      if (!strchr("?<>+-*/", name[1])) mbg_text_printf(text, "%s`%c`", separator, name[1]);
    } else if (strpbrk(name, " `")) {
      mbg_text_printf(text, "%s%s", separator, name);
    }
  }
}

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, mbg_parser *parser) {
  (void)scanner;
  mbg_text expected = {0};
  describe_expected(context, &expected);
  mbg_parser_unexpected(parser, *yypcontext_location(context), expected.chars);
  free(expected.chars);
  return 0;
}
