/* A JNI library for the class p.A that needs no headers, so that it builds for any processor. */

typedef struct {
  const char* name;
  const char* descriptor;
  void* function;
} Row;

typedef int Register(void* env, const char* class_name, const Row* rows, int count);

static int local(void) { return 1; }
int global(void) { return 2; }
int imported(void);
int Java_p_A_exported(void) { return 3; }

static const Row rows[] = {
    {"local", "()I", (void*)local},
    {"removed", "(J)I", (void*)local},
    {"global", "([B)I", (void*)global},
    {"imported", "(Ljava/lang/String;)I", (void*)imported},
};

/* These look like rows, and are not. */
static void* method_id;
const Row methods_to_call[] = {{"callBack", "()V", &method_id}, {"callAgain", "()V", &method_id}};

int JNI_OnLoad(Register* register_natives) { return register_natives(0, "p/A", rows, 4); }
