# A study must give the same report with any thread count, rank count or interruption.
set(temporary_directory ${CMAKE_CURRENT_BINARY_DIR}/balance)
file(REMOVE_RECURSE ${temporary_directory})
file(MAKE_DIRECTORY ${temporary_directory})
set(study ${PROGRAM} balance knight --nodes 300 --csv)
set(long_study ${study} --games 1000000)
list(APPEND study --games 24)

function(run_command report)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${temporary_directory} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(${report} "${output}" PARENT_SCOPE)
endfunction()

function(expect_same_report description)
  run_command(report ${ARGN})
  if(NOT report STREQUAL expected)
    message(SEND_ERROR "${description} gave:\n${report}\nand not:\n${expected}")
  endif()
endfunction()

function(expect_rejection pattern)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${temporary_directory} RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status EQUAL 1 OR NOT errors MATCHES "${pattern}")
    message(SEND_ERROR "${ARGN} gave ${status}: ${errors}")
  endif()
endfunction()

run_command(expected ${study} --threads 1 --journal complete.csv)
if(NOT expected MATCHES "\nscore,White,,24,.*\nending,checkmate,.*\nbranching,mean,")
  message(FATAL_ERROR "The report is incomplete:\n${expected}")
endif()
expect_same_report("Three threads" ${study} --threads 3)
file(GLOB remaining_files ${temporary_directory}/balance-*)
if(remaining_files)
  message(SEND_ERROR "A finished run left ${remaining_files}")
endif()

# The first run is killed after some games. The second resumes with no extra option.
set(kill_script [[
  "$@" & until [ "$(cat balance-*.csv 2>/dev/null | wc -l)" -ge 5 ]; do sleep 0.01; done
  kill -9 $!; wait; ls balance-*.csv]])
execute_process(COMMAND sh -c "${kill_script}" sh ${long_study} --threads 1 WORKING_DIRECTORY ${temporary_directory} TIMEOUT 60
  COMMAND_ERROR_IS_FATAL ANY)
expect_same_report("A resumed run" ${study})
file(GLOB remaining_files ${temporary_directory}/balance-*)
file(REMOVE ${remaining_files} none)

file(READ ${temporary_directory}/complete.csv complete)
string(SUBSTRING "${complete}" 0 500 truncated)
file(WRITE ${temporary_directory}/truncated.csv "${truncated}")
expect_same_report("A journal truncated within a line" ${study} --threads 1 --journal truncated.csv)
expect_rejection("complete.csv, line 1: .*these settings" ${study} --seed 2 --journal complete.csv)
foreach(journal truncated complete)
  file(READ ${temporary_directory}/${journal}.csv text)
  if(NOT text STREQUAL complete)
    message(SEND_ERROR "${journal}.csv has become:\n${text}")
  endif()
endforeach()

run_command(sweep ${PROGRAM} balance knight --sweep --most-moves 1 --csv)
if(NOT sweep MATCHES "\nending,unfinished,,3136,.*\nscore,White,0,1,.*\nscore,Black,3135,1,[^\n]*\n$")
  message(SEND_ERROR "The sweep missed some starts.")
endif()

if(MPIRUN)
  # Open MPI's settings, for containers: any user, any number of cores, and no network.
  set(mpirun ${CMAKE_COMMAND} -E env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_btl=^tcp OMPI_MCA_plm=isolated ${MPIRUN} -n 2)
  expect_same_report("Two ranks" ${mpirun} ${study})
  file(WRITE ${temporary_directory}/truncated.csv "${truncated}")
  expect_same_report("Two ranks that resume" ${mpirun} ${study} --journal truncated.csv)
  expect_rejection("these settings" ${mpirun} ${study} --seed 2 --journal complete.csv)
else()
  message(STATUS "MPI was not found, so the two-rank cases were skipped")
endif()
